package plan_test

import (
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

func FuzzTheSameInputsMakeNoStepCertain(f *testing.F) {
	const child = "{parameters: {p: {type: json}}, resources: {v: {type: T, properties: {k: {get_param: [p, 0]}}}}, outputs: {o: {value: {get_resource: v}}}}"
	for _, seed := range [][2]string{
		{"resources: {a: {type: c.yaml, properties: {p: [1]}}, b: {type: T, properties: {k: {get_attr: [a, o]}}}}", "{}"},
		{"resources: {g: {type: OS::Heat::ResourceGroup, properties: {count: 2, resource_def: {type: A, properties: {p: '%index%'}}}}}", "resource_registry: {A: c.yaml}"},
		{"resources: {g: {type: OS::Heat::AutoScalingGroup, properties: {min_size: 1, max_size: 2, resource: {type: A}}}}", "resource_registry: {'A*': 'AB*'}"},
		{"resources: {g: {type: OS::Heat::ResourceGroup, properties: {count: {get_attr: [a, n]}, resource_def: {type: T}}}}", "{}"},
		{"parameters: {p: {}}\nconditions: {c: {not: {equals: [{get_param: p}, x]}}}\nresources: {a: {type: T, condition: c, metadata: {if: [c, 1]}}}", "parameters: {p: y}"},
		{"resources: {a: {type: T, properties: {map_merge: [{k: {get_file: c.yaml}}, {l: {'Fn::FindInMap': [m, n]}}]}}}", "{}"},
	} {
		f.Add(seed[0], child, seed[1])
	}
	f.Fuzz(func(t *testing.T, top, child, environment string) {
		var documents []*value.Map
		for _, text := range []string{top, child, environment} {
			document, err := value.ParseMap([]byte(text))
			if err != nil {
				return
			}
			documents = append(documents, document)
		}
		in := template.Inputs{Top: template.File{Template: documents[0]}, Files: map[string]template.File{"c.yaml": {Template: documents[1]}}, Environment: documents[2]}
		documents[0].Set("heat_template_version", "wallaby")
		documents[1].Set("heat_template_version", "wallaby")
		added := plan.Request{Wanted: in, Cloud: cloud{}}.Steps()
		for _, step := range added {
			if step.Possible&^engine.None != engine.Add {
				t.Fatalf("a new stack has the step %v", step)
			}
		}
		request, _ := updateOf(in, template.Inputs{})
		request.Steps()
		request.Wanted = in
		steps := request.Steps()
		if slices.ContainsFunc(added, hasUnknownOutcome) {
			return
		}
		if i := slices.IndexFunc(steps, func(step engine.Step) bool { return step.Possible.IsCertain() }); i >= 0 {
			t.Errorf("got %v", steps[i])
		}
	})
}

// hasUnknownOutcome tells whether Heat may create other resources than the step names.
func hasUnknownOutcome(step engine.Step) bool {
	return !step.Possible.IsCertain() || strings.Contains(step.Name, "(new ") || step.Because == "new" && strings.ContainsAny(step.Name, "/.*")
}
