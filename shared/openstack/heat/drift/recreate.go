package drift

import (
	"slices"
	"strings"

	"tenon/shared/engine"
)

// A missing resource is marked as unhealthy, so that the stack's next update makes it anew. A link or a key pair is never
// marked: Heat would make the new one first, and then undo it by deleting the old one.

func (r *Resource) canBeRecreated() bool {
	return r.isMissing && r.kind.link == nil && !r.kind.hasNameAsID && !r.IsExternal && r.absence.whyNot == ""
}

func (r *Resource) whyNotRecreated() string {
	if r.IsExternal {
		return "it is external, so Heat does not make it"
	}
	return r.absence.remedy()
}

func (r *Resource) recreationNeeds() []Allowance {
	if r.isHarmlessToRecreate {
		return needsOf(r.absence.fixes)
	}
	return append(needsOf(r.absence.fixes), Recreate)
}

// Recreatable lists the missing resources that the allowances cover.
func (report *Report) Recreatable(allowed []Allowance) []*Resource {
	return matching(report.Resources, func(r *Resource) bool { return r.canBeRecreated() && covers(allowed, r.recreationNeeds()) })
}

// OnlyRecreates tells whether recreating some resources adds no other step to an update. without holds the steps
// of the same update if they are not recreated.
func OnlyRecreates(update, without []engine.Step, recreated []*Resource) bool {
	anyway := stepsByName(without)
	return !slices.ContainsFunc(update, func(step engine.Step) bool {
		isSame := func(other engine.Step) bool {
			return other.Possible == step.Possible && other.Disrupts == step.Disrupts
		}
		isOwn := func(r *Resource) bool {
			isHolder := strings.HasPrefix(r.Path, step.Name+"/") && step.Possible.Worst() == engine.Update
			return r.Path == step.Name || isHolder
		}
		return !slices.ContainsFunc(anyway[step.Name], isSame) && !slices.ContainsFunc(recreated, isOwn)
	})
}

// RequireRecreate makes resources need the allowance Recreate. It is for those that are harmless to recreate
// themselves, but whose update would do more.
func RequireRecreate(resources []*Resource) {
	for _, r := range resources {
		r.isHarmlessToRecreate = false
	}
}
