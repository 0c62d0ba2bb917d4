package heatstackinfo

import (
	"context"
	"testing"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heattest"
)

const nesting = `{
	template: {heat_template_version: 2018-08-31, resources: {inner: {type: leaf.yaml}}, outputs: {port: {value: 80}}},
	files: {leaf.yaml: "resources: {leaf: {type: OS::Heat::Value}}"}}`

// cloud is a Heat whose project is called ours.
type cloud struct{ *heattest.Heat }

func (cloud) FindProject(_ context.Context, nameOrID string) (string, error) {
	if nameOrID == "ours" {
		return heattest.Project, nil
	}
	return nameOrID, nil
}

func on(heat *heattest.Heat) *task { return &task{selection: selection{connection: cloud{heat}}} }

func TestFilters(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		web := heat.Add("web", nesting)
		heat.Add("db", nesting).SetStatus("UPDATE_IN_PROGRESS", "")
		for args, want := range map[string]string{
			"{}":                      "[[db, web], {}]",
			"name: web":               "[[web], {port: 80}]",
			"name: " + web.ID:         "[[web], {port: 80}]",
			"name: other":             "[[], {}]",
			"status: in_progress":     "[[db], {port: 80}]",
			"status: CREATE_COMPLETE": "[[web], {port: 80}]",
			"status: PROGRESS":        "[[], {}]",
			"owner: web":              "[[web-inner], {}]",
			"owner: other":            "[[], {}]",
			"project: ours":           "[[db, web], {}]",
			"project: theirs":         "[[], {}]",
		} {
			valuetest.Equal(t, valuetest.At(heattest.Apply(t, on(heat), args).Returned, "[stacks.#.name,outputs]"), want)
		}
	})
}

func TestUnknownStatusGivesAWarning(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for status, isUnknown := range map[string]bool{
			"''": false, "failed": false, "IN_PROGRESS": false, "Update_In_Progress": false, "INIT_COMPLETE": false,
			"FAILD": true, "PROGRESS": true, "CREATE": true, "CREATED_COMPLETE": true, "CREATE_DONE": true,
		} {
			out := heattest.Apply(t, on(heat), "status: "+status)
			heattest.Succeeded(t, out, false, "Stacks found: 0.")
			if (len(out.Warnings) > 0) != isUnknown {
				t.Errorf("status %s: got the warnings %q", status, out.Warnings)
			}
		}
	})
}

func TestInclude(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", nesting)
		const parts = "stacks.0.[template.outputs,resources.#.resource_name,events.0.resource_status]"
		valuetest.Equal(t, valuetest.At(heattest.Apply(t, on(heat)).Returned, parts), "[]")
		out := heattest.Apply(t, on(heat), "include: [template, resources, events]")
		valuetest.Equal(t, valuetest.At(out.Returned, parts), "[{port: {value: 80}}, [leaf, inner], CREATE_IN_PROGRESS]")
	})
}

func TestIncludedTemplateHidesASecretDefault(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", "template: {heat_template_version: 2018-08-31, parameters: {p: {type: string, hidden: true, default: the-secret}}}")
		out := heattest.Apply(t, on(heat), "include: [template]")
		heattest.Succeeded(t, out, false, "Stacks found: 1.")
		heattest.Hides(t, out, "the-secret")
	})
}

func TestStackThatCannotBeReadAfterItWasListed(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		web := heat.Add("web", nesting)
		heat.Inject(web.ID, 1, heattest.Refuse(403, "Forbidden", "no"))
		heattest.Failed(t, heattest.Apply(t, on(heat)), false, "reading stack web")
		heat.Inject(web.ID, 1, heattest.Refuse(404, "EntityNotFound", "purged"))
		heattest.Succeeded(t, heattest.Apply(t, on(heat)), false, "Stacks found: 0.")
		heat.Inject(web.ID, 1, transporttest.Before(func() { web.SetStatus("DELETE_COMPLETE", "") }))
		heattest.Succeeded(t, heattest.Apply(t, on(heat)), false, "Stacks found: 0.")
	})
}

func TestStackThatIsDeletedWhileItIsDescribed(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("db", nesting)
		web := heat.Add("web", nesting)
		heat.Inject(web.ID+"/resources", 1, heattest.Refuse(404, "EntityNotFound", "purged"))
		out := heattest.Apply(t, on(heat), "include: [resources]")
		valuetest.Equal(t, valuetest.At(out.Returned, "[stacks.#.name,outputs]"), "[[db], {port: 80}]")
	})
}
