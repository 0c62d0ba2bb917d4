// Package plan works out which resources a stack's update will touch.
//
// It evaluates each resource's definition under the stored and the wanted inputs, down into nested
// stacks and groups, and follows references from what changes. Heat's preview then corrects that,
// less its known false alarm: it cannot resolve get_resource or get_attr, and takes that for a change.
package plan

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Resource is one that the stack has now.
type Resource struct{ Type, Status string }

// Facts is what Heat says of the stack. Resources are named by their paths.
type Facts struct {
	Resources map[string]Resource
	// Preview is Heat's word on each resource: an action, or Unchanged. It is empty if Heat gave none.
	Preview map[string]string
	// Schema returns the properties of a type, or nil if they are not known.
	Schema func(kind string) map[string]heatapi.Property
	// Converge says that Heat will compare with the real resources, and Failed that the last action failed.
	Converge, Failed bool
}

// Unchanged is the preview's word for a resource that it leaves alone.
const Unchanged = "unchanged"

// Steps lists what an update from the stored to the wanted inputs does. For a new stack, the stored
// inputs and the facts are empty.
func Steps(stored, wanted template.Inputs, facts Facts) []engine.Step {
	return stepsWithin(new(budget), stored, wanted, facts)
}

func stepsWithin(budget *budget, stored, wanted template.Inputs, facts Facts) (steps []engine.Step) {
	defer func() {
		cause := recover()
		if limit, ok := cause.(pastLimit); ok {
			steps = givenUp(limit, len(facts.Resources) > 0, wanted.Top.Template != nil)
		} else if cause != nil {
			panic(cause)
		}
	}()
	top := &frame{facts: newSurvey(facts, stored, wanted), budget: budget, nodes: map[string]*node{}}
	sideOf := func(in *template.Inputs) *side {
		return &side{
			frame: top, inputs: in, template: in.Top.Template,
			registry: newRegistry(in.Environment.Map(template.Registry)), given: in.Environment.Map(template.Parameters),
		}
	}
	top.old, top.new = sideOf(&stored), sideOf(&wanted)
	return top.steps()
}

// frame is one stack, top or nested, before and after.
type frame struct {
	facts  *survey
	budget *budget
	// owner is the resource that the stack is nested in, or nil.
	owner    *node
	old, new *side
	nodes    map[string]*node
	// doubt, if set, is why nobody can tell which of a group's members will remain.
	doubt string
	// outputsVerdict is what outputsDiffer found, once it has been asked.
	outputsVerdict *bool
}

func (f *frame) path(name string) string {
	if f.owner == nil {
		return name
	}
	return f.owner.path + "/" + name
}

// existing lists the names of the resources that the stack has now.
func (f *frame) existing() []string { return f.facts.names[f.path("")] }

func (f *frame) steps() []engine.Step {
	names := value.MapOf()
	for _, name := range slices.Concat(section(f.new.template, "resources").Keys(), f.existing()) {
		names.Set(name, nil)
	}
	var steps []engine.Step
	for _, name := range names.Keys() {
		steps = append(steps, f.node(name).steps...)
	}
	return steps
}

func (f *frame) output(s *side, name string) any {
	output := section(s.template, "outputs").Map(name)
	if condition := part(output, "condition"); condition != nil {
		return s.choose([]any{condition, part(output, "value")})
	}
	return s.evaluate(part(output, "value"))
}

// outputsDiffer tells whether any output differs, here or in a nested stack.
func (f *frame) outputsDiffer() bool {
	if f.outputsVerdict == nil {
		f.outputsVerdict = new(f.compareOutputs())
	}
	return *f.outputsVerdict
}

func (f *frame) compareOutputs() bool {
	for _, name := range slices.Concat(section(f.old.template, "outputs").Keys(), section(f.new.template, "outputs").Keys()) {
		if !value.Equal(f.output(f.old, name), f.output(f.new, name)) {
			return true
		}
	}
	for _, name := range section(f.new.template, "resources").Keys() {
		if child := f.node(name).child; child != nil && child.outputsDiffer() {
			return true
		}
	}
	return false
}

// same returns this frame's side that is as old, or as new, as another frame's.
func (f *frame) same(other *side) *side {
	if other == other.frame.new {
		return f.new
	}
	return f.old
}

// facade is what resource_facade can read: the owner's own fields.
func (f *frame) facade(s *side) any {
	if f.owner == nil {
		return nil
	}
	if d := map[bool]*definition{false: f.owner.old, true: f.owner.new}[s == f.new]; d != nil {
		return d.rest
	}
	return nil
}

// reference is the value of get_resource, with a nil attribute, or of get_attr.
func (f *frame) reference(s *side, name string, attribute []any) any {
	if name == "" { // Computed, so it could be any resource.
		return symbol{isReference: true, changed: s == f.new, doubtful: true}
	}
	f.budget.spend(mappingCost)
	n := f.node(name)
	mark := symbol{of: n.path, isReference: true}
	if output, rest, found := n.output(attribute); found {
		return value.MapOf("Fn::Output", []any{mark, index(n.child.output(n.child.same(s), output), rest)})
	}
	if s == f.new {
		mark.changed, mark.doubtful = n.alters(attribute != nil)
	}
	return value.MapOf("Fn::Output", []any{mark, attribute})
}
