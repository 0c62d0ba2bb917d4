package sahara_test

import (
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// clusterTemplate has groups that are given as a list in YAML.
func clusterTemplate(t *testing.T, description, groups string) *saharaapi.Template {
	return &saharaapi.Template{
		Ref:         saharaapi.Ref{Kind: saharaapi.ClusterTemplate, Name: "small"},
		Description: description,
		NodeGroups:  saharaapi.DecodeNodeGroups(valuetest.Map("groups: " + groups).Maps("groups")),
		Raw:         value.MapOf("description", description),
	}
}

// sources has one node group template, whose id is w.
var sources = saharaapi.Templates{{Ref: saharaapi.Ref{ID: "w", Name: "worker"}, Raw: value.MapOf()}}

func newBackup(t *testing.T, description, groups string, secrets *mask.Secrets) sahara.Backup {
	t.Helper()
	backup, err := sahara.NewBackup(clusterTemplate(t, description, groups), sources, secrets)
	if err != nil {
		t.Fatal(err)
	}
	return backup
}

func note(t *testing.T, groups string) string {
	return "\n\ntenon.cloud/node-groups: " + string(value.JSON(valuetest.Map("{format: 1, node_groups: "+groups+"}")))
}

func TestTheNoteKeepsItsStoredFormat(t *testing.T) {
	backup := newBackup(t, "Ours.", "[{flavor_id: '3', node_group_template_id: w, count: 2, name: big, id: x}]", new(mask.Secrets))
	const want = "Ours.\n\n" + `tenon.cloud/node-groups: {"format": 1, "node_groups": [{"name": "big", "count": 2, "node_group_template_id": "w", "flavor_id": "3"}]}`
	if got := backup.DescriptionWithNote(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheBackupHasTheDescriptionWithoutTheNote(t *testing.T) {
	for description, want := range map[string]any{
		"":                           "",
		note(t, "[]"):                nil,
		"Two\nlines" + note(t, "[]"): "Two\nlines",
		note(t, "[]") + "\nMore.":    note(t, "[]") + "\nMore.",
	} {
		if got := newBackup(t, description, "[]", new(mask.Secrets)).Description; got != want {
			t.Errorf("%q: got %#v, want %#v", description, got, want)
		}
	}
}

func TestOnlyGroupsThatAreStillResetComeFromTheNote(t *testing.T) {
	const (
		big    = "{name: big, count: 2, node_group_template_id: w, flavor_id: big}"
		other  = "{name: other, count: 2, node_group_template_id: w}"
		reset  = "{name: worker, count: 2, node_group_template_id: w}"
		scaled = "{name: worker, count: 5, node_group_template_id: w}"
		edited = "{name: big, count: 2, node_group_template_id: w, flavor_id: huge}"
		alien  = "{name: alien, count: 2, node_group_template_id: x}"
	)
	list := func(groups ...string) string { return "[" + strings.Join(groups, ", ") + "]" }
	for name, c := range map[string]struct{ noted, current, want string }{
		"reset":            {list(big), list(reset), list(big)},
		"both reset":       {list(big, other), list(reset, reset), list(big, other)},
		"one edited":       {list(big, other), list(reset, edited), list(other, edited)},
		"renamed":          {list(big), list(other), list(other)},
		"scaled":           {list(big), list(scaled), list(scaled)},
		"removed":          {list(big), list(), list()},
		"another template": {list(alien), list(reset), list(reset)},
	} {
		t.Run(name, func(t *testing.T) {
			valuetest.Equal(t, newBackup(t, note(t, c.noted), c.current, new(mask.Secrets)).Groups.Encode(), c.want)
		})
	}
}

func TestAnUnreadableNoteIsRefused(t *testing.T) {
	const want = "the note that ends the description of cluster template small is damaged or from a later Tenon; upgrade Tenon, or remove the note"
	for _, body := range []string{`{"format": 2}`, `{"format": 1, }`, `{}`} {
		_, err := sahara.NewBackup(clusterTemplate(t, "tenon.cloud/node-groups: "+body, "[]"), sources, new(mask.Secrets))
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestABackupRegistersTheSecretsOfTheGroupsAndOfTheNote(t *testing.T) {
	var secrets mask.Secrets
	newBackup(t, note(t, "[{name: a, node_configs: {Hive: {password: noted-value}}}]"), "[{name: b, node_configs: {Hive: {password: current-value}}}]", &secrets)
	if echo := secrets.Text("noted-value current-value"); strings.Contains(echo, "value") {
		t.Errorf("an error would show %q", echo)
	}
}
