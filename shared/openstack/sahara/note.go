package sahara

import (
	"fmt"
	"regexp"
	"slices"

	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/sahara/saharaapi"
)

// When a node group template is updated, Sahara resets each group that uses it: the group gets the
// template's name and loses its overrides. Until the groups are restored, a note at the end of the
// cluster template's description records what they were. docs/storage.md has the format.
const (
	notePrefix = "tenon.cloud/node-groups: "
	noteFormat = value.Number("1")
)

var descriptionAndNote = lazy.Regexp(`(?s)^(.*?)\s*` + regexp.QuoteMeta(notePrefix) + `(\{[^\n]*\})\s*$`)

// HasNote tells whether an update has yet to restore a cluster template's groups.
func HasNote(template *saharaapi.Template) bool {
	return descriptionAndNote().MatchString(template.Description)
}

// Backup is the description and the groups that a cluster template must have after an update of one
// of its node group templates.
type Backup struct {
	Template *saharaapi.Template
	// Description is without the note. It is text or nil, which Sahara stores differently from "".
	Description any
	// Groups is in the form for a request.
	Groups saharaapi.NodeGroups
}

// NewBackup makes a cluster template's backup from its current groups and its note, if it has one.
// It registers the groups' secret settings, because an error may quote the request that restores them.
func NewBackup(template *saharaapi.Template, sources saharaapi.Templates, secrets *mask.Secrets) (Backup, error) {
	backup := Backup{Template: template, Description: template.Raw.Get(Description.Key), Groups: GroupRequests(template, sources)}
	var noted saharaapi.NodeGroups
	if parts := descriptionAndNote().FindStringSubmatch(template.Description); parts != nil {
		parsed, _ := value.ParseJSON([]byte(parts[2])) // A damaged note fails the check of the format.
		note, _ := parsed.(*value.Map)
		if note.Get("format") != noteFormat {
			return Backup{}, fmt.Errorf("the note that ends the description of %s is damaged or from a later Tenon; "+
				"upgrade Tenon, or remove the note", template)
		}
		noted = saharaapi.DecodeNodeGroups(note.Maps("node_groups"))
		backup.Description = Description.Encode(parts[1])
		undoReset(backup.Groups, noted, sources)
	}
	for _, group := range slices.Concat(noted, backup.Groups) {
		registerSecrets(group.Raw.Map(nodeConfigs.Key), secrets)
	}
	return backup, nil
}

// DescriptionWithNote returns the description that stores the backup.
func (b Backup) DescriptionWithNote() string {
	description, _ := b.Description.(string)
	note := value.MapOf("format", noteFormat, "node_groups", b.Groups.Encode())
	return description + "\n\n" + notePrefix + string(value.JSON(note))
}

// undoReset replaces each group that Sahara has reset with a noted one of the same template and
// count. Other groups stay as they are, since someone may have edited them after the note was written.
func undoReset(groups, noted saharaapi.NodeGroups, sources saharaapi.Templates) {
	isReset := func(group saharaapi.NodeGroup) bool {
		source := sources.ByID(group.TemplateID)
		return source != nil && group.Name == source.Name
	}
	isStillThere := func(old saharaapi.NodeGroup) bool {
		return slices.ContainsFunc(groups, func(group saharaapi.NodeGroup) bool { return group.Name == old.Name && !isReset(group) })
	}
	lost := slices.DeleteFunc(slices.Clone(noted), isStillThere)
	for i, group := range groups {
		match := slices.IndexFunc(lost, func(old saharaapi.NodeGroup) bool {
			return old.TemplateID == group.TemplateID && old.Count == group.Count
		})
		if isReset(group) && match >= 0 {
			groups[i] = lost[match]
			lost = slices.Delete(lost, match, match+1)
		}
	}
}
