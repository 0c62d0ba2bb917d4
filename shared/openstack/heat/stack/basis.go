package stack

import (
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// basis says what the plan for a stack was made from. current is nil if there is none.
func (p *Planner) basis(current *heatapi.Stack, diff *difference) func() engine.Basis {
	return func() engine.Basis {
		basis := engine.Basis{Object: p.client.Identify(p.Name), Inputs: diff.comparison.Public()}
		if current != nil { // The inputs tell two updates of one second apart.
			basis.State = []any{current.Version(), diff.stored.Public()}
		}
		basis.Inputs.SetIf(p.Tags != nil, "tags", tagsInBasis(p.Tags))
		basis.Inputs.SetIf(p.Rollback != nil, "rollback", p.Rollback != nil && *p.Rollback)
		basis.Inputs.SetIf(p.Converge, "converge", true)
		basis.Inputs.SetIf(p.IgnoreHidden, "hidden_parameters", "ignore")
		basis.Inputs.SetIf(p.Drift == DriftRepair, "repair_allow", value.ListOf(value.Distinct(p.RepairAllow)))
		return basis
	}
}

// tagsInBasis sorts the tags. If one is not known, neither is its place, so any list will do.
func tagsInBasis(tags []string) any {
	if unknown := placeholder.Find(value.ListOf(tags)); unknown != "" {
		return unknown
	}
	return value.ListOf(value.Distinct(tags))
}

func (p *Planner) deletionBasis(current *heatapi.Stack) func() engine.Basis {
	return func() engine.Basis {
		basis := engine.Basis{Object: p.client.Identify(p.Name), Inputs: value.MapOf("state", "absent")}
		if current != nil {
			basis.State = current.Version()
		}
		return basis
	}
}
