// Package plan works out which resources a stack's update will touch.
//
// It evaluates each resource's definition under the stored and the wanted inputs, including nested
// stacks and groups, and follows the references to each resource that changes. It then corrects the
// result with Heat's preview.
//
// The preview has one known false alarm: it cannot resolve get_resource or get_attr, and reports them
// as changes. The plan drops those reports and keeps the rest.
package plan

import (
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/template"
)

// Steps lists what an update from the stored to the wanted inputs does. For a new stack, the stored
// inputs and the facts are empty.
func Steps(stored, wanted template.Inputs, facts Facts) []engine.Step {
	return stepsWithin(new(budget), stored, wanted, facts)
}

func stepsWithin(budget *budget, stored, wanted template.Inputs, facts Facts) (steps []engine.Step) {
	defer func() {
		cause := recover()
		if limit, ok := cause.(limitExceeded); ok {
			steps = worstCaseSteps(limit, len(facts.Resources) > 0, wanted.Top.Template != nil)
		} else if cause != nil {
			panic(cause)
		}
	}()
	top := &stackNode{facts: indexFacts(facts, stored, wanted), budget: budget, resources: map[string]*resourceNode{}}
	sideOf := func(in *template.Inputs) *side {
		return &side{
			stack: top, inputs: in, template: in.Top.Template,
			registry: newRegistry(in.Environment.Map(template.Registry)), given: in.Environment.Map(template.Parameters),
		}
	}
	top.old, top.new = sideOf(&stored), sideOf(&wanted)
	return top.steps()
}
