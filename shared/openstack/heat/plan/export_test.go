package plan

import (
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/template"
)

// StepsAtScale is Steps with each limit divided by divisor, so that a small stack can stand for a large one.
func StepsAtScale(divisor int, stored, wanted template.Inputs, facts Facts) []engine.Step {
	used := func(limit int) int { return limit - limit/divisor }
	return stepsWithin(&budget{resources: used(maxResources), work: used(maxWork), depth: used(maxDepth)}, stored, wanted, facts)
}
