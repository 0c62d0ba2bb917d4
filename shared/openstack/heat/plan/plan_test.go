package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

func parse(t testing.TB, text string) *value.Map {
	t.Helper()
	m, err := value.ParseMap([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The schemas are Heat's, and the preview gives its usual false alarm for the server, which has a reference.
func TestServersAndPorts(t *testing.T) {
	const text = `
parameters: {image: {default: a}, flavor: {default: a}, key: {default: a}, script: {default: a}, policy: {default: RESIZE},
             port: {default: AUTO}, keep: {default: true, type: boolean}}
conditions: {kept: {equals: [{get_param: keep}, true]}}
resources:
  port: {type: "OS::Neutron::Port", properties: {replacement_policy: {get_param: port}}}
  volume: {type: "OS::Cinder::Volume", condition: kept}
  server:
    type: OS::Nova::Server
    properties: {image: {get_param: image}, flavor: {get_param: flavor}, key_name: {get_param: key},
                 user_data: {get_param: script}, flavor_update_policy: {get_param: policy}, networks: [{port: {get_resource: port}}]}`
	updatable := heatapi.Property{UpdateAllowed: true}
	schema := map[string]heatapi.Property{
		"image": updatable, "flavor": updatable, "user_data": updatable, "networks": updatable,
		"flavor_update_policy": updatable, "replacement_policy": updatable, "key_name": {},
	}
	inputs := func(parameters string) template.Inputs {
		return template.Inputs{Top: template.File{Template: parse(t, text)}, Environment: parse(t, "parameters: {"+parameters+"}")}
	}
	complete := plan.Resource{Status: "CREATE_COMPLETE"}
	facts := plan.Facts{
		Resources: map[string]plan.Resource{"port": complete, "volume": complete, "server": complete},
		Preview:   map[string]string{"port": plan.Unchanged, "volume": plan.Unchanged, "server": engine.Update},
		Schema:    func(string) map[string]heatapi.Property { return schema },
	}
	for parameters, want := range map[string]string{
		"":                           "",
		"image: b":                   "replace server true",
		"flavor: b":                  "update server true",
		"flavor: b, policy: REPLACE": "replace server true",
		"key: b":                     "replace server true",
		"script: b":                  "replace server true",
		"port: REPLACE_ALWAYS":       "replace port true, update server true",
		"keep: 'off'":                "delete volume true",
	} {
		var got []string
		for _, step := range plan.Steps(inputs(""), inputs(parameters), facts) {
			got = append(got, fmt.Sprint(step.Action, " ", step.Name, " ", step.Certain))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %v, want %s", parameters, got, want)
		}
	}
}

// Each of these reads parameter p in a way that is hard or impossible to evaluate, and that Heat's
// preview misses. When p changes, the resource must be in the plan as replaced.
func TestNoWayOfReadingAValueHidesAReplacement(t *testing.T) {
	const (
		source = "v: {type: OS::Heat::Value, properties: {value: {k: {get_param: p}}}}\n"
		child  = `{heat_template_version: rocky, parameters: {cfg: {default: {k: x}}},
			resources: {s: {type: Fixed, properties: {salt: {get_param: [cfg, k]}}},
			            v: {type: "OS::Heat::Value", properties: {value: {get_param: cfg}}}},
			outputs: {out: {value: {get_attr: [v, value]}}}}`
		group = "n: {type: OS::Heat::ResourceGroup, properties: {resource_def: %s}}"
	)
	for resources, path := range map[string]string{
		"s: {type: Fixed, properties: {salt: {get_param: [p, 0]}}}":                                                           "s",
		"s: {type: Fixed, properties: {salt: {get_param: [{list_join: ['', [{get_param: p}]]}]}}}":                            "s",
		"n: {type: k.yaml, properties: {cfg: {get_param: p}}}\ns: {type: Fixed, properties: {salt: {get_attr: [n, out, k]}}}": "s",
		source + "n: {type: k.yaml, properties: {cfg: {get_attr: [v, value]}}}":                                               "n/s",
		"n: {type: k.yaml, properties: {cfg: {'Fn::Split': [',', {Ref: p}]}}}":                                                "n/s",
		fmt.Sprintf(group, "{type: k.yaml, properties: {map_merge: [{cfg: {k: {get_param: p}}}, {}]}}"):                       "n/0/s",
		fmt.Sprintf(group, "{type: k.yaml, properties: {yaql: {data: {get_param: p}}}}"):                                      "n/0/s",
		fmt.Sprintf(group, "{map_merge: [{type: Fixed}, {properties: {salt: {get_param: p}}}]}"):                              "n/0",
		source + fmt.Sprintf(group, "{get_attr: [v, value]}"):                                                                 "n/0",
	} {
		inputs := func(p string) template.Inputs {
			top := value.MapOf("parameters", parse(t, "{p: {}, one: {default: a}, two: {default: b}}"), "resources", parse(t, resources))
			files := map[string]template.File{"k.yaml": {Template: parse(t, child)}}
			return template.Inputs{Top: template.File{Template: top}, Environment: parse(t, "parameters: {p: "+p+"}"), Files: files}
		}
		updatable := heatapi.Property{UpdateAllowed: true}
		facts := plan.Facts{Resources: map[string]plan.Resource{}, Schema: func(string) map[string]heatapi.Property {
			return map[string]heatapi.Property{"value": updatable, "resource_def": updatable}
		}}
		for _, step := range plan.Steps(template.Inputs{}, inputs("one"), plan.Facts{}) {
			facts.Resources[step.Name] = plan.Resource{Status: "CREATE_COMPLETE"}
		}
		steps := plan.Steps(inputs("one"), inputs("two"), facts)
		if !slices.ContainsFunc(steps, func(s engine.Step) bool { return s.Name == path && s.Action == engine.Replace }) {
			t.Errorf("%s: %s is not replaced in %v", resources, path, steps)
		}
		if steps := plan.Steps(inputs("one"), inputs("one"), facts); len(steps) > 0 {
			t.Errorf("%s: with no change, got %v", resources, steps)
		}
	}
}
