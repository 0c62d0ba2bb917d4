package plan

import (
	"slices"
	"strings"

	"tenon/shared/engine"
)

// finding is whether one thing happens, and why.
type finding struct {
	truth
	why []string
}

// raise adds one more cause.
func (f *finding) raise(happens truth, why string) {
	if happens != no && !slices.Contains(f.why, why) {
		f.why = append(f.why, why)
	}
	f.truth = max(f.truth, happens)
}

// verdict is what an update does to a resource that stays in the stack.
type verdict struct {
	// updates is an update in place. wipes is one that loses the resource's data. replaces makes a new resource.
	updates, wipes, replaces finding
	disrupts                 bool
	// fails says why Heat is sure to fail. failsInPlace does so unless the resource is replaced.
	fails, failsInPlace string
	// warning names a harm that users do not expect of the update.
	warning string
	// mayHaveAnyType says that the resource may be of another type than its definitions give.
	mayHaveAnyType bool
}

// widen leaves every outcome possible.
func (v *verdict) widen(why string) {
	v.updates.raise(maybe, why)
	v.replaces.raise(maybe, why)
	v.disrupts = true
}

// doubt takes back every certainty.
func (v *verdict) doubt() {
	v.updates.truth, v.wipes.truth, v.replaces.truth = maybe, min(v.wipes.truth, maybe), maybe
	v.replaces.raise(maybe, whyTwoCopies)
	v.fails, v.failsInPlace = "", ""
}

func (v *verdict) failure() string {
	if v.fails == "" && v.replaces.truth == no {
		return v.failsInPlace
	}
	return v.fails
}

func (v *verdict) possible() engine.Actions {
	possible := engine.None
	if v.updates.truth != no {
		possible = orNone(engine.Update, v.updates.truth)
	}
	switch max(v.wipes.truth, v.replaces.truth) {
	case yes:
		return engine.Replace
	case maybe:
		return possible | engine.Replace
	default:
		return possible
	}
}

// whatIsUnknown returns what Tenon could not evaluate or see. It is "" if the resource is sure to be touched.
func (v *verdict) whatIsUnknown() string {
	if !v.possible().Has(engine.None) {
		return ""
	}
	_, note, _ := strings.Cut(strings.Join(slices.Concat(v.replaces.why, v.updates.why), "\n"), unknownMark)
	what, _, _ := strings.Cut(note, ")")
	return what
}

// reasons explains the worst outcome.
func (v *verdict) reasons() []string {
	if v.possible().Has(engine.Replace) {
		return slices.Concat(v.replaces.why, v.wipes.why)
	}
	return v.updates.why
}
