package engine

import (
	"fmt"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// checkWholePlan returns the parts' plans as one, and holds that against an expected id.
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
	whole.Set(p.Key, plans)
	p.whole.run.Return(impactKey, whole)
	return p.checkID(id)
}

// checkID holds the parts to the plans that they have now, once those have the expected id.
func (p *partsExecution) checkID(id fingerprint) error {
	expected := p.whole.expected
	if expected == nil || expected.id == nil || !p.isPending() {
		return nil
	}
	if err := expected.checkID(p.Key, id); err != nil {
		return err
	}
	p.whole.expected = &expectation{saved: map[string][]*value.Map{}}
	return p.whole.expected.add(new(mask.Secrets).Value(p.whole.run.returned))
}

// describe adds the parts' outcomes to that of the whole. They are masked last, because one part may learn a
// secret that another's result holds.
func (p *partsExecution) describe(whole *Outcome, isPrinted bool) {
	results, warnings, changed := value.MapOf(), value.MapOf(), 0
	for _, warning := range p.whole.run.Warnings() {
		warnings.Set(p.whole.run.Secrets.Text(warning), nil)
	}
	for _, s := range p.states {
		out := s.describe(s.err, isPrinted)
		if s.whySkipped != "" {
			out.Message = s.Name + " was left alone, because " + s.whySkipped + "."
		}
		result := value.MapOf("changed", out.Changed, "failed", out.Err != nil, "skipped", s.whySkipped != "", "msg", out.Message)
		result.Update(out.Returned)
		results.Set(s.Name, result)
		if out.Changed {
			changed++
		}
		if out.Changed && out.Err == nil || s.whySkipped != "" {
			whole.Detail += out.Message + "\n" + out.Detail
		} else if out.Detail != "" {
			whole.Detail += s.Name + ":\n" + out.Detail
		}
		for _, change := range out.Changes {
			change.Part = s.Name
			whole.Changes = append(whole.Changes, change)
		}
		for _, warning := range out.Warnings {
			warnings.Set(warning, nil)
		}
		whole.Forecasts.Update(out.Forecasts)
	}
	whole.Returned.Set(p.Key, results)
	whole.Warnings = warnings.Keys()
	if whole.Err == nil && whole.Pending {
		whole.Message = fmt.Sprintf("%d of %d %s would change.", changed, len(p.states), p.Key)
	} else if whole.Err == nil {
		whole.Message = fmt.Sprintf("%d of %d %s changed.", changed, len(p.states), p.Key)
	}
}
