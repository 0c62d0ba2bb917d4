package sahara

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/sahara/saharaapi"
)

// An update of a node group template makes Sahara reset the groups that use it. Until they are
// restored, a note at the end of the cluster template's description says what they were.
const (
	noteStart  = "\n\ntenon.cloud/node-groups: "
	noteFormat = value.Number("1")
)

var noted = regexp.MustCompile(`(?s)^(.*?)\s*` + regexp.QuoteMeta(noteStart[2:]) + `(\{[^\n]*\})\s*$`)

// whole is what a cluster template is when no update is under way.
type whole struct {
	template *value.Map
	// description is without the note, and nil if that leaves nothing.
	description any
	// groups are requests.
	groups []any
}

func hasNote(template *value.Map) bool { return noted.MatchString(template.Text("description")) }

// wholeOf reads a cluster template together with its note, if it has one.
func (c *cloud) wholeOf(template *value.Map, sources []*value.Map) (whole, error) {
	w := whole{template: template, description: template.Get("description")}
	groups := storedGroups(template, sources)
	if parts := noted.FindStringSubmatch(template.Text("description")); parts != nil {
		parsed, _ := value.ParseJSON([]byte(parts[2])) // A damaged one has no format.
		note, _ := parsed.(*value.Map)
		if note.Get("format") != noteFormat {
			return w, fmt.Errorf("the note that ends the description of cluster template %s is damaged or from a later Tenon; "+
				"upgrade, or remove it", template.Text("name"))
		}
		if w.description = parts[1]; parts[1] == "" {
			w.description = nil
		}
		for _, group := range note.Maps("node_groups") {
			hideSecrets(groupFields, group, c.run.Secrets)
		}
		undoReset(groups, note.Maps("node_groups"), sources)
	}
	for _, group := range groups {
		hideSecrets(groupFields, group, c.run.Secrets)
	}
	w.groups = value.ListOf(groups)
	return w, nil
}

// undoReset puts a noted group in the place of each that Sahara has named after its template. Any
// other group stays, since someone may have edited it after the note was written.
func undoReset(groups, noted, sources []*value.Map) {
	isReset := func(group *value.Map) bool {
		return group.Text("name") == byID(sources, group.Get("node_group_template_id")).Text("name")
	}
	lost := slices.DeleteFunc(slices.Clone(noted), func(was *value.Map) bool {
		return slices.ContainsFunc(groups, func(group *value.Map) bool { return group.Text("name") == was.Text("name") && !isReset(group) })
	})
	for i, group := range groups {
		match := slices.IndexFunc(lost, func(was *value.Map) bool {
			return was.Get("node_group_template_id") == group.Get("node_group_template_id") && value.Equal(was.Get("count"), group.Get("count"))
		})
		if isReset(group) && match >= 0 {
			groups[i] = lost[match]
			lost = slices.Delete(lost, match, match+1)
		}
	}
}

// withNote is the description that keeps the groups safe.
func (w whole) withNote() string {
	description, _ := w.description.(string)
	return description + noteStart + string(value.JSON(value.MapOf("format", noteFormat, "node_groups", w.groups)))
}

func (c *cloud) note(ctx context.Context, w whole) error {
	c.run.Secrets.Add(w.withNote()) // In an echo of the request, its secrets are escaped twice.
	return c.client.Update(ctx, saharaapi.ClusterTemplate, w.template, value.MapOf("description", w.withNote()))
}

// restore gives back the groups and, in the same write, removes the note unless it is to be kept.
func (c *cloud) restore(ctx context.Context, w whole, keepNote bool) error {
	fields := value.MapOf("node_groups", w.groups)
	fields.SetIf(!keepNote, "description", w.description)
	if err := c.client.Update(ctx, saharaapi.ClusterTemplate, w.template, fields); err != nil {
		return fmt.Errorf("%w; its description keeps its node groups, from which the next run restores them", err)
	}
	return nil
}
