package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

func TestAPlanPastItsLimitMatchesEveryPreventRule(t *testing.T) {
	const groups = "g: {type: OS::Heat::ResourceGroup, properties: {count: 5000, resource_def: {type: child.yaml}}}"
	request, _ := updateOf(stackOf("{}", ""), stackOf(groups, ""))
	whole := engine.Impact{Action: engine.Update, Steps: request.Within(expression.Fraction(100)).Steps}
	for _, rule := range []string{"replace", "delete", "disrupt", "{name: db}", "{type: Other}"} {
		var rules engine.Guard
		if err := (option.Set{rules.Option()}).Bind(valuetest.Map("prevent: ["+rule+"]"), new(mask.Secrets)); err != nil {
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
		endpoints.Set(fmt.Sprint("service", i), valuetest.Map("{host: h, port: 1, protocol: https, uri: u}"))
	}
	for i := range 20 {
		child.Set(fmt.Sprint("r", i), valuetest.Map(
			"{type: OS::Heat::Value, properties: {value: {all: {get_param: e}, one: {get_param: [e, service1, uri]}, p: {get_param: p}}}}"))
	}
	for i := range stacks {
		top.Set(fmt.Sprint("n", i), valuetest.Map("{type: c.yaml, properties: {e: {get_param: e}}}"))
	}
	file := func(resources *value.Map) template.File {
		written := hot("parameters: {e: {type: json}, p: {type: string}}")
		written.Set("resources", resources)
		return template.File{Template: written}
	}
	inputs := func(p string) template.Inputs {
		return template.Inputs{
			Top: file(top), Files: map[string]template.File{"c.yaml": file(child)},
			Environment: value.MapOf(template.ParameterDefaults, value.MapOf("e", endpoints, "p", p)),
		}
	}
	request, _ := updateOf(inputs("old"), inputs("new"))
	if steps := request.Within(expression.Fraction(divisor)).Steps; len(steps) != 21*stacks {
		t.Errorf("got %d steps, the first %v", len(steps), steps[0])
	}
}
