package engine

import (
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// checkWholePlan puts the parts' plans in the result as one plan, and compares that with the id in expect_plan.
func (p *partsExecution) checkWholePlan() error {
	plans, resources, outputs := value.MapOf(), []any{}, []any{}
	fingerprints, actions := map[string]fingerprint{}, Actions(0)
	for _, s := range p.states {
		plan := s.run.returned.Map(impactKey)
		plans.SetIf(plan != nil, s.Name, plan)
		for _, step := range plan.Maps("resources") {
			named := value.MapOf(strings.TrimSuffix(p.Key, "s"), mask.Verbatim{Value: s.Name})
			named.Update(step)
			resources = append(resources, named)
		}
		for _, output := range s.impact.ChangedOutputs {
			outputs = append(outputs, s.Name+"."+output)
		}
		if actions |= s.impact.Action &^ None; s.basis != nil {
			fingerprints[s.Name] = fingerprintOf(*s.basis, s.impact)
		}
	}
	action := None
	if actions.IsCertain() {
		action = actions
	} else if actions != 0 {
		action = Update
	}
	id, isWhole := jointFingerprint(fingerprints), len(fingerprints) == len(p.states)
	whole := value.MapOf("action", mask.Verbatim{Value: action.String()}, "resources", resources, "outputs", mask.Verbatim{Value: outputs})
	whole.SetIf(isWhole, "id", mask.Verbatim{Value: id.String()})
	whole.SetIf(!p.IsBrief, p.Key, plans)
	p.whole.run.Return(impactKey, whole)
	return p.checkID(id)
}

// checkID refuses the plans unless they have the expected id. It then saves them, so that no part does more when it is planned again.
func (p *partsExecution) checkID(id fingerprint) error {
	expected := p.whole.expected
	if expected == nil || expected.id == nil || !p.isPending() {
		return nil
	}
	if err := expected.checkID(p.Key, id); err != nil {
		return err
	}
	p.whole.expected = &expectation{saved: map[string][]*value.Map{}}
	var noSecrets mask.Secrets // With no secrets, masking only unwraps the values.
	return p.whole.expected.add(noSecrets.Value(p.whole.run.returned.Get(impactKey)))
}
