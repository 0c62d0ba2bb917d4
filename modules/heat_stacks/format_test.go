package heatstacks

import (
	"os"
	"strings"
	"testing"

	"tenon/shared/openstack/heat/heattest"
)

// Never edit the file: users keep plans in this format.
func TestAPlanInFormat1IsApplied(t *testing.T) {
	saved, err := os.ReadFile("testdata/plan-1.json")
	if err != nil {
		t.Fatal(err)
	}
	const inputs = `{name: a, tags: [x], rollback: true, parameters: {password: second-password, text: "<TEXT>"}, template: {
		heat_template_version: 2018-08-31, parameters: {password: {type: string, hidden: true}, text: {type: string}},
		resources: {leaf: {type: "mem://leaf.yaml"}}}}`
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Apply(t, on(heat), "stacks: ["+strings.Replace(inputs, "second", "first", 1)+"]")
		expected := "expect_plan: " + string(saved)
		heattest.Failed(t, heattest.Apply(t, on(heat), "stacks: ["+strings.Replace(inputs, "<", "", 1)+"]", expected), false, "parameters.text;")
		heattest.Succeeded(t, heattest.Apply(t, on(heat), "stacks: ["+inputs+"]", expected), true, "1 of 1 stacks changed.")
	})
}
