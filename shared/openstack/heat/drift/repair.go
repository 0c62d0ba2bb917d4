package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// Repair is the part of a stack's drift that a task removes.
type Repair struct {
	report *Report
	// Recreated lists the resources that an update of the stack must make anew.
	Recreated []*Resource
	// chosen holds the fixes that the task makes, and overwritten tells whether its update removes a difference.
	chosen      map[*fix]bool
	overwritten map[*Difference]expression.Truth
}

// NewRepair chooses what the allowances cover. recreated is among the resources that Recreatable gives.
// update holds the steps of the update that follows the repair, if there is one.
func (report *Report) NewRepair(allowed []Allowance, recreated []*Resource, update []engine.Step) *Repair {
	repair := &Repair{report: report, Recreated: recreated, chosen: map[*fix]bool{}, overwritten: map[*Difference]expression.Truth{}}
	steps := stepsByName(update)
	for _, r := range report.Resources {
		for _, d := range r.everyDifference() {
			repair.overwritten[d] = isOverwritten(d, steps[r.Path])
			if repair.overwritten[d] != expression.No && !slices.Contains(recreated, r) {
				continue
			}
			for _, f := range d.fixes {
				// An object that blocks a missing resource is removed only if the resource is then recreated.
				repair.chosen[f] = covers(allowed, f.needs) && (!r.canBeRecreated() || slices.Contains(recreated, r))
			}
		}
	}
	return repair
}

// everyDifference counts the absence of a missing resource as a difference.
func (r *Resource) everyDifference() []*Difference {
	if r.isMissing {
		return []*Difference{&r.absence}
	}
	return r.Differences
}

func (repair *Repair) fixesOf(d *Difference) []*fix {
	return matching(d.fixes, func(f *fix) bool { return repair.chosen[f] })
}

// leavesExtras tells whether the repair makes only the first of a difference's two fixes.
func (repair *Repair) leavesExtras(d *Difference) bool {
	chosen := len(repair.fixesOf(d))
	return d.withExtras != nil && 0 < chosen && chosen < len(d.fixes)
}

func (repair *Repair) toFix(r *Resource) []*Difference {
	return matching(r.everyDifference(), func(d *Difference) bool { return repair.fixesOf(d) != nil })
}

// IsEmpty tells whether the repair does nothing.
func (repair *Repair) IsEmpty() bool {
	return repair.Recreated == nil && !slices.ContainsFunc(repair.report.Resources, func(r *Resource) bool { return repair.toFix(r) != nil })
}

// Change shows what the repair puts back, by resource and property.
func (repair *Repair) Change() engine.Change {
	before, after := value.MapOf(), value.MapOf()
	for _, r := range repair.report.Resources {
		live, declared := value.MapOf(), value.MapOf()
		for i, d := range repair.toFix(r) {
			name := d.Property
			if live.Has(name) { // It is another item of the same list.
				name = fmt.Sprint(name, " ", i+1)
			}
			outcome := *d
			if repair.leavesExtras(d) {
				outcome.declared = d.withExtras
			}
			wanted, found := r.differing(&outcome)
			live.Set(name, found)
			declared.Set(name, wanted)
		}
		if r.isMissing && (live.Len() > 0 || slices.Contains(repair.Recreated, r)) {
			before.Set(r.Path, missing)
			after.Set(r.Path, "present")
		} else if live.Len() > 0 {
			before.Set(r.Path, live)
			after.Set(r.Path, declared)
		}
	}
	// Two secrets look the same once they are masked, so a front must not cut the change down to what differs.
	return engine.Change{Field: "drift", Old: before, New: after, Brief: &engine.Change{Old: before, New: after}}
}

// Left names the drift that stays, each with its remedy, or is "".
func (repair *Repair) Left() string {
	var left []string
	for _, r := range repair.report.Resources {
		for _, d := range r.everyDifference() {
			isFixed := d.fixes != nil && len(repair.fixesOf(d)) == len(d.fixes)
			switch {
			case repair.overwritten[d] == expression.Yes || slices.Contains(repair.Recreated, r) || isFixed:
			case repair.overwritten[d] == expression.Maybe && d.fixes == nil && repair.Recreated != nil: // It waits for what is recreated.
			case repair.overwritten[d] == expression.Maybe:
				left = append(left, r.Path+" (the update may change it, so run the task again afterwards)")
			case r.isMissing:
				left = append(left, fmt.Sprintf("%s is missing (%s)", r.Path, r.remedy()))
			case repair.leavesExtras(d):
				left = append(left, fmt.Sprintf("the extra items in %s of %s (%s)", d.Property, r.Path, d.remedy()))
			default:
				left = append(left, fmt.Sprintf("%s of %s (%s)", d.Property, r.Path, d.remedy()))
			}
		}
	}
	return listed(slices.Compact(left))
}

// Apply makes the fixes, and checks that they have taken effect. One that fails does not hold up those of other resources.
func (repair *Repair) Apply(ctx context.Context) error {
	resources := matching(repair.report.Resources, func(r *Resource) bool { return repair.toFix(r) != nil })
	slices.SortStableFunc(resources, func(a, b *Resource) int { return slices.Index(kinds(), a.kind) - slices.Index(kinds(), b.kind) })
	if resources == nil {
		return nil
	}
	if err := repair.report.finder.Reader.Recheck(ctx); err != nil {
		return err
	}
	var failures []error
	for _, r := range resources {
		if err := repair.applyTo(ctx, r); err != nil {
			failures = append(failures, fmt.Errorf("repairing %s: %w", r.Path, err))
		}
	}
	if failures != nil {
		return errors.Join(failures...)
	}
	return repair.verify(ctx)
}

func (repair *Repair) applyTo(ctx context.Context, r *Resource) error {
	for _, d := range repair.toFix(r) {
		r.registerSecrets(d)
		for _, f := range repair.fixesOf(d) {
			if err := f.action(ctx, repair.report.finder.Cloud); err != nil {
				return err
			}
		}
	}
	return nil
}

// verify fails if a fix that was made is still called for. A service may accept a request, and then not carry it out.
func (repair *Repair) verify(ctx context.Context) error {
	type need struct{ path, property, allowances string }
	made, repaired := map[need]bool{}, map[string]bool{}
	for _, r := range repair.report.Resources {
		for _, d := range repair.toFix(r) {
			for _, f := range repair.fixesOf(d) {
				made[need{r.Path, d.Property, strings.Join(f.needs, " ")}], repaired[r.Path] = true, true
			}
		}
	}
	now, err := repair.report.finder.compare(ctx, repair.report.declared)
	if err != nil {
		return fmt.Errorf("checking the repair: %w", err)
	}
	for _, r := range now.Resources {
		if r.unread != nil && repaired[r.Path] {
			return fmt.Errorf("checking the repair of %s: %w", r.Path, r.unread)
		}
	}
	now.Resources = matching(now.Resources, func(r *Resource) bool {
		return slices.ContainsFunc(r.everyDifference(), func(d *Difference) bool {
			return slices.ContainsFunc(d.fixes, func(f *fix) bool { return made[need{r.Path, d.Property, strings.Join(f.needs, " ")}] })
		})
	})
	if now.HasDrift() {
		return fmt.Errorf("the services accepted the repair, but these still differ: %s", now.Names())
	}
	return nil
}
