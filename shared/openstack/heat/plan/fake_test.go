package plan_test

import (
	"cmp"
	"path"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// cloud is a plan.Cloud that knows only what a test tells it. A resource's physical id is its path.
type cloud struct {
	applied, attributes, ids *value.Map
	rules                    []*value.Map
	olderCopies              map[string][]string
}

func (cloud) ProjectID() string                        { return "project" }
func (cloud) Type(name string) *schema.Type            { return schema.Shipped(name) }
func (cloud) Status(*plan.Stack) string                { return "" }
func (cloud) Template(*plan.Stack) *value.Map          { return nil }
func (cloud) ConfigInputs(string) ([]*value.Map, bool) { return nil, false }
func (c cloud) Applied(r *plan.Resource) *value.Map    { return c.applied.Map(r.PhysicalID) }

func (c cloud) OlderCopies(r *plan.Resource) []string { return c.olderCopies[r.PhysicalID] }

func (c cloud) ID(_, name string) (string, bool)                   { return c.ids.Text(name), c.ids.Has(name) }
func (cloud) Remote(*plan.Resource) (*plan.Stack, template.Inputs) { return nil, template.Inputs{} }

func (c cloud) Attribute(r *plan.Resource, name string) any {
	return c.attributes.Map(r.PhysicalID).Get(name)
}

func (c cloud) SecurityGroupRules(string) ([]*value.Map, bool) { return c.rules, c.rules != nil }

func hot(sections string) *value.Map {
	return valuetest.Map("heat_template_version: wallaby", sections)
}

// stackOf returns the inputs of a stack with some resources. Its file child.yaml has a secret that depends on parameter p.
func stackOf(resources, environment string) template.Inputs {
	child := hot(`{parameters: {p: {type: string, default: d}}, outputs: {out: {value: {get_param: p}}},
		resources: {secret: {type: OS::Heat::RandomString, properties: {salt: {get_param: p}}}}}`)
	top := hot("parameters: {p: {type: string, default: d}}")
	top.Set("resources", valuetest.Map(resources))
	return template.Inputs{
		Top: template.File{Template: top}, Environment: valuetest.Map(cmp.Or(environment, "{}")),
		Files: map[string]template.File{"child.yaml": {Template: child}},
	}
}

// created returns the stack that some inputs make, and its resources by path.
func created(in template.Inputs) (*plan.Stack, map[string]*plan.Resource) {
	top := &plan.Resource{Nested: &plan.Stack{Ref: heatapi.Ref{Name: "top", ID: "top"}, Resources: map[string]*plan.Resource{}}}
	byPath := map[string]*plan.Resource{".": top}
	for _, step := range (plan.Request{Wanted: in, Cloud: cloud{}}).Steps() {
		holder, name := byPath[path.Dir(step.Name)], path.Base(step.Name)
		if holder == nil || name == engine.Any {
			continue
		}
		if holder.Nested == nil {
			holder.Nested = &plan.Stack{Ref: heatapi.Ref{Name: holder.Name, ID: holder.PhysicalID}, Resources: map[string]*plan.Resource{}}
		}
		byPath[step.Name] = &plan.Resource{Resource: heatapi.Resource{Name: name, Type: step.Type, Status: "CREATE_COMPLETE", PhysicalID: step.Name}}
		holder.Nested.Resources[name] = byPath[step.Name]
		if id := in.Top.Template.Map("resources").Map(step.Name).Text("external_id"); id != "" {
			byPath[step.Name].PhysicalID = id
		}
	}
	return top.Nested, byPath
}

func updateOf(stored, wanted template.Inputs) (plan.Request, map[string]*plan.Resource) {
	current, byPath := created(stored)
	return plan.Request{Current: current, Stored: stored, Wanted: wanted, Cloud: cloud{}}, byPath
}

// expect compares the steps with a text such as "port: update (downtime), db: none or replace".
func expect(t *testing.T, request plan.Request, want string) {
	t.Helper()
	var got []string
	for _, step := range request.Steps() {
		line := step.Name + ": " + step.Possible.String()
		if step.Disrupts && !step.Possible.Has(engine.Replace|engine.Delete) {
			line += " (downtime)"
		}
		if step.Fails != "" {
			line += " (fails)"
		}
		if got = append(got, line); step.Because == "" {
			t.Errorf("%s has no reason", step.Name)
		}
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
}
