package template_test

import (
	"maps"
	"slices"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/template"
)

func TestANameThatHeatComparesStaysAsStored(t *testing.T) {
	const member = `{"heat_template_version": "rocky",  "description": "as the client wrote it"}`
	stored := template.Stored(valuetest.Map(version, `resources: {
		group: {type: G, properties: {resource: {type: "file:///x/member.yaml"}}},
		other: {type: G, properties: {resource: {type: "file:///x/old.yaml"}}},
		plain: {type: "file:///x/plain.yaml"}}`), nil,
		value.MapOf("file:///x/member.yaml", member, "file:///x/old.yaml", member, "file:///x/plain.yaml", member))
	wanted := mustLoad(t, tree{
		"top.yaml": version + `resources:
  group: {type: G, properties: {resource: {type: member.yaml}}}
  other: {type: G, properties: {resource: {type: new.yaml}}}
  plain: {type: plain.yaml}`,
		"member.yaml": version + "description: edited", "new.yaml": version, "plain.yaml": member,
	})

	sent := template.Compare(stored, template.WithStoredNames(stored, wanted)).Wanted

	valuetest.Equal(t, slices.Sorted(maps.Keys(sent.Files)), `["file:///x/member.yaml", new.yaml, plain.yaml]`)
	valuetest.EqualAt(t, sent.Top.Template, "resources.group.properties.resource.type", `"file:///x/member.yaml"`)
	valuetest.EqualAt(t, sent.Files["file:///x/member.yaml"].Template, "description", "edited")
	if text := sent.Files["plain.yaml"].Content(); text != member {
		t.Errorf("the same template is sent as %s", text)
	}
}

func TestATemplateThatIsReadAsTextKeepsItsText(t *testing.T) {
	const child = `{"heat_template_version": "rocky", "resources": {"a": {"type": "file:///x/leaf.yaml"}}}`
	stored := template.Stored(valuetest.Map(version, `description: {get_file: "file:///x/child.yaml"}`), nil,
		value.MapOf("file:///x/child.yaml", child, "file:///x/leaf.yaml", version))
	wanted := mustLoad(t, tree{
		"top.yaml": version + "description: {get_file: child.yaml}", "child.yaml": version + "resources: {a: {type: leaf.yaml}}", "leaf.yaml": version,
	})

	comparison := template.Compare(stored, template.WithStoredNames(stored, wanted))

	if texts := comparison.Wanted.FileTexts(); texts.Text("child.yaml") != child || !texts.Has("file:///x/leaf.yaml") || comparison.Differences() != nil {
		t.Errorf("got %s and %v", value.JSON(texts), comparison.Differences())
	}
}
