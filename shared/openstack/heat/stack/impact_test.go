package stack_test

import (
	"fmt"
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heattest"
)

// steps lists the name and the action of each step in the plan.
func steps(out engine.Outcome) any {
	return valuetest.At(out.Returned, "plan.resources.#.[name,action]")
}

func TestImpactOfAnUpdate(t *testing.T) {
	const layout = `template: {heat_template_version: 2018-08-31, resources: {
		same: {type: OS::Heat::Value, properties: {value: 0}},
		value: {type: OS::Heat::Value, properties: {value: %d}},
		random: {type: OS::Heat::RandomString, properties: {length: %[1]d}},
		only%[1]d: {type: OS::Heat::Value, properties: {value: 0}}}}`
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", fmt.Sprintf(layout, 1))
		out := heattest.Check(t, web(heat), fmt.Sprintf(layout, 2))
		valuetest.Equal(t, steps(out), "[[value, update], [random, replace], [only2, add], [only1, delete]]")
		valuetest.Equal(t, len(heat.Requests("/preview")), "1")
		valuetest.Equal(t, len(heat.Requests("/resource_types/OS::Heat::Value")), "1")
		heattest.Failed(t, heattest.Apply(t, web(heat), fmt.Sprintf(layout, 2), "prevent: [replace]"), false, "replace random")
	})
}

func TestImpactOfADeleteNamesNestedResourcesByPath(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Apply(t, web(heat), `template: {heat_template_version: 2018-08-31, resources: {inner: {type: "mem://leaf.yaml"}}}`)
		valuetest.Equal(t, steps(heattest.Check(t, web(heat), "absent: true")), "[[inner, delete], [inner/leaf, delete]]")
	})
}

func TestPreviewThatFails(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", first)
		const pending = "Stack web is set to be updated. It differed in its template."
		invalid := heattest.Refuse(400, "StackValidationFailed", "bad template")

		heat.Inject("show_nested=true", 1, invalid)
		heattest.Succeeded(t, heattest.Check(t, web(heat), second), true, pending)

		heat.Inject("/preview", 2, invalid)
		heattest.Failed(t, heattest.Check(t, web(heat), second), false, "updating stack web: bad template")

		heat.Inject("/preview", 2, invalid)
		heattest.Failed(t, heattest.Apply(t, web(heat), second, "prevent: [replace]"), false, "bad template")

		// Without a function that gets a reference, this error is the template's own.
		heat.Inject("/preview", 2, heattest.Refuse(400, "ValueError", "bad value"))
		heattest.Failed(t, heattest.Check(t, web(heat), second), false, "bad value")

		heat.Inject("/preview", 2, heattest.Refuse(403, "Forbidden", "not allowed"))
		out := heattest.Check(t, web(heat), second)
		heattest.Succeeded(t, out, true, pending)
		valuetest.Equal(t, out.Warnings, `["Heat could not preview stack web, so it may still refuse the write: not allowed (HTTP 403)"]`)
	})
}
