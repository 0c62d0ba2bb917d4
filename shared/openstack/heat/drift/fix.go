package drift

import (
	"slices"

	"tenon/shared/base/value"
)

// Allowance is something that a repair may do beyond the harmless.
type Allowance = string

// The allowances.
const (
	// Remove deletes what someone has added.
	Remove Allowance = "remove"
	// Resize reboots a server.
	Resize Allowance = "resize"
	// Attach changes how things are connected.
	Attach Allowance = "attach"
	// Recreate has an update of the stack make what is missing anew.
	Recreate Allowance = "recreate"
)

// fix is a change that the owning service makes.
type fix struct {
	action
	needs []Allowance
	// deletes is set if what the fix removes is an object of its own.
	deletes deletedObject
	// takesOver says that the fix takes an object from its present user.
	takesOver bool
}

// deletedObject describes an object for the step that deletes it.
type deletedObject struct {
	label, kind string
	// isUnsure says that the object may survive, as a detached port does unless Nova made it.
	isUnsure bool
}

func (d *Difference) fixWith(act action, needs ...Allowance) *fix {
	f := &fix{action: act, needs: needs}
	d.fixes = append(slices.Clip(d.fixes), f)
	return f
}

func needsOf(fixes []*fix) (needs []Allowance) {
	for _, f := range fixes {
		needs = append(needs, f.needs...)
	}
	return value.Distinct(needs)
}

func (f *fix) disrupts() bool {
	return slices.Contains(f.needs, Resize) || slices.Contains(f.needs, Attach)
}

func covers(allowed, needs []Allowance) bool {
	return !slices.ContainsFunc(needs, func(need Allowance) bool { return !slices.Contains(allowed, need) })
}
