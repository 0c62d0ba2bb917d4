package drift

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/plan"
)

// A resource's status, unless it is as declared.
const (
	modified  = "modified"
	missing   = "missing"
	unchecked = "unchecked"
)

// Report is the drift of one stack.
type Report struct {
	// Resources leaves out those that are as declared. asDeclared counts them.
	Resources  []*Resource
	asDeclared int
	// Unread is a request that failed, and left something unchecked.
	Unread error

	finder   Finder
	declared []plan.Declared
}

// Resource is a resource of the stack, and what was found of it.
type Resource struct {
	plan.Declared
	findings
	// doubts says what could not be checked, and unread is a request for it that failed.
	doubts []string
	unread error

	kind    *kind
	secrets *mask.Secrets
}

type findings struct {
	Differences []*Difference
	isMissing   bool
	// absence says how to repair a resource that is missing.
	absence              Difference
	isHarmlessToRecreate bool
}

// Difference is a property, or an item of one, that is not as declared.
type Difference struct {
	// field is the live object's field for the property.
	Property, field string
	declared, live  any
	// withExtras is the value after a repair that puts back what is lacking, and may not remove what is extra.
	withExtras any
	// fixes removes the difference. If there are none, whyNot says why.
	fixes  []*fix
	whyNot string
}

func (report *Report) add(r *Resource) {
	report.Unread = cmp.Or(report.Unread, r.unread)
	if r.status() == "" {
		report.asDeclared++
	} else {
		report.Resources = append(report.Resources, r)
	}
}

func (r *Resource) status() string {
	switch {
	case r.isMissing:
		return missing
	case r.Differences != nil:
		return modified
	case r.doubts != nil:
		return unchecked
	default:
		return ""
	}
}

func (r *Resource) hasDrift() bool { return r.isMissing || r.Differences != nil }

// HasDrift tells whether any resource is modified or missing.
func (report *Report) HasDrift() bool {
	return slices.ContainsFunc(report.Resources, (*Resource).hasDrift)
}

// StillMissing names the recreated resources that this later report still finds missing, or is "".
func (report *Report) StillMissing(recreated []*Resource) string {
	later := Report{Resources: matching(report.Resources, func(r *Resource) bool {
		return r.isMissing && slices.ContainsFunc(recreated, func(other *Resource) bool { return other.Path == r.Path })
	})}
	return later.Names()
}

// doubtMissing takes back the verdict on every resource that a service does not have.
func (report *Report) doubtMissing(why error) {
	report.Unread = why
	for _, r := range report.Resources {
		if r.isMissing {
			r.findings, r.doubts = findings{}, []string{why.Error()}
		}
	}
}

// holdBackForMissing drops the fixes that would refer to a missing resource. Heat makes those changes when it recreates the resource.
func (report *Report) holdBackForMissing() {
	gone := map[any]*Resource{}
	for _, r := range report.Resources {
		if r.isMissing && r.kind.link == nil {
			gone[r.PhysicalID] = r
		}
	}
	// Heat fails any update in which it cannot find what a resource refers to.
	if slices.ContainsFunc(slices.Collect(maps.Values(gone)), func(r *Resource) bool { return r.kind != securityGroupRule }) {
		RequireRecreate(report.Resources)
	}
	for _, r := range report.Resources {
		for _, d := range r.Differences {
			expression.Walk([]any{d.declared, r.Properties.Get(d.Property)}, func(part any) {
				if id, isText := part.(string); isText && gone[id] != nil {
					d.fixes, d.whyNot = nil, gone[id].Path+" must be recreated first"
				}
			})
		}
	}
}

// Summary counts the resources of each status, in a sentence.
func (report *Report) Summary() string {
	var counts []string
	for _, status := range []string{modified, missing, unchecked} {
		counts = append(counts, fmt.Sprint(len(matching(report.Resources, func(r *Resource) bool { return r.status() == status })), " ", status))
	}
	return fmt.Sprintf("Drift: %s, %d as declared.", strings.Join(counts, ", "), report.asDeclared)
}

// maxNamed is how many resources a message names. The result has all of them.
const maxNamed = 10

// Names lists the resources that have drifted, each with its properties.
func (report *Report) Names() string {
	var names []string
	for _, r := range matching(report.Resources, (*Resource).hasDrift) {
		names = append(names, fmt.Sprintf("%s (%s)", r.Path, cmp.Or(strings.Join(propertiesOf(r.Differences), ", "), missing)))
	}
	return listed(names)
}

func listed(items []string) string {
	if len(items) > maxNamed {
		items = append(items[:maxNamed:maxNamed], fmt.Sprintf("and %d more", len(items)-maxNamed))
	}
	return strings.Join(items, "; ")
}

func propertiesOf(differences []*Difference) (names []string) {
	for _, d := range differences {
		names = append(names, d.Property)
	}
	return value.Distinct(names)
}
