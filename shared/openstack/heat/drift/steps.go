package drift

import (
	"slices"
	"strings"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// Steps lists what the fixes do, for the plan and its guard.
func (repair *Repair) Steps() (steps []engine.Step) {
	for _, r := range repair.report.Resources {
		own := engine.Step{Name: r.Path, Type: r.Types[0], OtherTypes: r.Types}
		var repaired []*Difference
		var deletions []engine.Step
		whenMissing := engine.Add
		for _, d := range repair.toFix(r) {
			for _, f := range repair.fixesOf(d) {
				if slices.Contains(f.needs, Remove) {
					deletions = append(deletions, r.deletion(d, f))
				}
				if f.deletes.label == "" || f.disrupts() {
					repaired = append(repaired, d)
				}
				if slices.Contains(f.needs, Recreate) {
					whenMissing = engine.Replace
				}
				if f.disrupts() {
					own.Disrupts, own.Interrupts = true, append(own.Interrupts, r.interruptedBy(f)...)
				}
			}
		}
		own.Possible, own.Because = engine.Update, "drift in "+strings.Join(propertiesOf(repaired), ", ")
		if r.isMissing {
			own.Possible, own.Because = whenMissing, "it is missing"
		}
		if repaired != nil {
			steps = append(steps, own)
		}
		steps = append(steps, deletions...)
	}
	return steps
}

func (r *Resource) deletion(d *Difference, f *fix) engine.Step {
	step := engine.Step{Possible: engine.Delete, Because: "the template does not declare it"}
	if f.deletes.label == "" {
		step.Name, step.Type, step.OtherTypes = r.Path+"/(extra "+d.Property+")", r.Types[0], r.Types
		return step
	}
	step.Name, step.Type = r.Path+"/("+f.deletes.label+")", f.deletes.kind
	if f.deletes.isUnsure {
		step.Possible |= engine.None
	}
	if r.isMissing {
		step.Because = "Heat does not know it, and it is in the way"
	}
	return step
}

func (r *Resource) interruptedBy(f *fix) []engine.Subject {
	switch {
	case slices.Contains(f.needs, Resize): // Its ports and volumes stay attached.
		return nil
	case f.takesOver:
		return append(r.Interrupts(), engine.Subject{Name: engine.Any, Types: []string{server.name, typePort}})
	default:
		return r.Interrupts()
	}
}

// Explain adds to an update's steps what they do to the drift. recreated lists the resources that it takes as unhealthy.
func (report *Report) Explain(update []engine.Step, recreated []*Resource) {
	byPath := map[string]*Resource{}
	for _, r := range report.Resources {
		byPath[r.Path] = r
	}
	for i := range update {
		switch step, r := &update[i], byPath[update[i].Name]; {
		case r == nil || step.Possible.Worst() == engine.Add:
		case slices.Contains(recreated, r) && step.Possible.Has(engine.Replace):
			if r.isHarmlessToRecreate && step.Possible.IsCertain() {
				step.Possible = engine.Add
			}
		case r.isMissing:
			step.Because += "; it is missing"
		default:
			step.Overwrites = propertiesOf(matching(r.Differences, func(d *Difference) bool { return mayOverwrite(d, *step) }))
		}
	}
}

func mayOverwrite(d *Difference, step engine.Step) bool {
	_, mayChange := step.Properties[d.Property]
	return mayChange || step.Possible.Has(engine.Replace|engine.Delete)
}

// isOverwritten tells whether a resource's steps in an update remove a difference.
func isOverwritten(d *Difference, steps []engine.Step) (overwritten expression.Truth) {
	for _, step := range steps {
		isSure, mayChange := step.Properties[d.Property]
		switch {
		case !step.Possible.Has(engine.None | engine.Update):
			return expression.Yes
		case isSure && d.Property != "networks": // Heat changes only those items of networks that the templates differ in.
			return expression.Yes
		case mayChange || d.Property == "" && len(step.Properties) > 0:
			overwritten = expression.Maybe
		}
	}
	return overwritten
}

func stepsByName(steps []engine.Step) map[string][]engine.Step {
	byName := map[string][]engine.Step{}
	for _, step := range steps {
		byName[step.Name] = append(byName[step.Name], step)
	}
	return byName
}
