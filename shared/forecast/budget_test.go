package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/forecast"
	"tenon/shared/hot"
)

func TestAForecastPastItsLimitOpensNoGuard(t *testing.T) {
	const template = "conditions: {c: {and: [c, c]}}\nresources: {db: {type: Volume, condition: c}}"
	in := hot.Inputs{Top: hot.File{Template: parse(t, template)}}
	facts := forecast.Facts{Resources: map[string]forecast.Resource{"db": {Status: "CREATE_COMPLETE"}}}
	plan := forecast.Plan{Action: "update", Steps: forecast.Steps(in, in, facts)}
	for _, rule := range []string{"replace", "delete", "{name: db}", "{type: Other}"} {
		var rules []forecast.Rule
		if err := (option.Set{{Name: "prevent", Into: &rules}}).Bind(parse(t, "prevent: ["+rule+"]"), new(mask.Secrets)); err != nil {
			t.Fatal(err)
		}
		if err := plan.Check(rules); err == nil || !strings.Contains(err.Error(), "passes the limit") {
			t.Errorf("%s: got %v", rule, err)
		}
	}
}

// TripleO passes a large map of endpoints to each of a thousand nested stacks.
func TestALargeStackIsForecastInFull(t *testing.T) {
	endpoints, child, top := value.MapOf(), value.MapOf(), value.MapOf()
	for i := range 150 {
		endpoints.Set(fmt.Sprint("service", i), parse(t, "{host: h, port: 1, protocol: https, uri: u}"))
	}
	for i := range 20 {
		child.Set(fmt.Sprint("r", i), parse(t, "{type: T, properties: {all: {get_param: e}, one: {get_param: [e, service1, uri]}, p: {get_param: p}}}"))
	}
	for i := range 1000 {
		top.Set(fmt.Sprint("n", i), parse(t, "{type: c.yaml, properties: {e: {get_param: e}}}"))
	}
	declared := parse(t, "{e: {type: json}, p: {}}")
	inputs := func(p string) hot.Inputs {
		return hot.Inputs{
			Top:         hot.File{Template: value.MapOf("parameters", declared, "resources", top)},
			Files:       map[string]hot.File{"c.yaml": {Template: value.MapOf("parameters", declared, "resources", child)}},
			Environment: value.MapOf(hot.ParameterDefaults, value.MapOf("e", endpoints, "p", p)),
		}
	}
	facts := forecast.Facts{Resources: map[string]forecast.Resource{}, Schema: func(string) *value.Map { return nil }}
	for _, step := range forecast.Steps(hot.Inputs{}, inputs("old"), forecast.Facts{}) {
		facts.Resources[step.Name] = forecast.Resource{Status: "CREATE_COMPLETE"}
	}
	if steps := forecast.Steps(inputs("old"), inputs("new"), facts); len(steps) != 21000 {
		t.Errorf("got %d steps, the first %v", len(steps), steps[0])
	}
}
