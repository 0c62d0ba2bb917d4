package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

func TestAPlanPastItsLimitMatchesEveryPreventRule(t *testing.T) {
	const text = "conditions: {c: {and: [c, c]}}\nresources: {db: {type: Volume, condition: c}}"
	in := template.Inputs{Top: template.File{Template: parse(t, text)}}
	facts := plan.Facts{Resources: map[string]plan.Resource{"db": {Status: "CREATE_COMPLETE"}}}
	whole := engine.Impact{Action: "update", Steps: plan.StepsAtScale(100, in, in, facts)}
	for _, rule := range []string{"replace", "delete", "{name: db}", "{type: Other}"} {
		var rules engine.Guard
		if err := (option.Set{{Name: "prevent", Into: &rules}}).Bind(parse(t, "prevent: ["+rule+"]"), new(mask.Secrets)); err != nil {
			t.Fatal(err)
		}
		if err := rules.Check(whole); err == nil || !strings.Contains(err.Error(), "passes the limit") {
			t.Errorf("%s: got %v", rule, err)
		}
	}
}

// TripleO passes a large map of endpoints to each of a thousand nested stacks. The work grows with
// their number, so a fiftieth of them must fit in a fiftieth of the limits.
func TestALargeStackIsPlannedInFull(t *testing.T) {
	const divisor, stacks = 50, 1000 / 50
	endpoints, child, top := value.MapOf(), value.MapOf(), value.MapOf()
	for i := range 150 {
		endpoints.Set(fmt.Sprint("service", i), parse(t, "{host: h, port: 1, protocol: https, uri: u}"))
	}
	for i := range 20 {
		child.Set(fmt.Sprint("r", i), parse(t, "{type: T, properties: {all: {get_param: e}, one: {get_param: [e, service1, uri]}, p: {get_param: p}}}"))
	}
	for i := range stacks {
		top.Set(fmt.Sprint("n", i), parse(t, "{type: c.yaml, properties: {e: {get_param: e}}}"))
	}
	declared := parse(t, "{e: {type: json}, p: {}}")
	inputs := func(p string) template.Inputs {
		return template.Inputs{
			Top:         template.File{Template: value.MapOf("parameters", declared, "resources", top)},
			Files:       map[string]template.File{"c.yaml": {Template: value.MapOf("parameters", declared, "resources", child)}},
			Environment: value.MapOf(template.ParameterDefaults, value.MapOf("e", endpoints, "p", p)),
		}
	}
	facts := plan.Facts{Resources: map[string]plan.Resource{}, Schema: func(string) map[string]heatapi.Property { return nil }}
	for _, step := range plan.Steps(template.Inputs{}, inputs("old"), plan.Facts{}) {
		facts.Resources[step.Name] = plan.Resource{Status: "CREATE_COMPLETE"}
	}
	if steps := plan.StepsAtScale(divisor, inputs("old"), inputs("new"), facts); len(steps) != 21*stacks {
		t.Errorf("got %d steps, the first %v", len(steps), steps[0])
	}
}
