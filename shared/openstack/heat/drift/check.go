package drift

import (
	"cmp"
	"errors"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/expression"
)

// check compares one resource with one live object.
//
// Its lookups return nothing when they have no answer, and note why. Whatever is concluded after that is
// dropped, so a comparison needs no error handling of its own.
type check struct {
	*survey
	*Resource
	collection     cloudapi.Collection
	declared, live *value.Map
	// property is the one that is being compared, and field is the live object's field for it.
	property, field string
	// within is set if declared is only a part of the resource's property of that name.
	within       string
	whyUnchecked error
}

// attempt runs the comparison of a property or, for "", the check that the resource exists. If a lookup had no
// answer, it drops the findings, records a doubt and returns false.
func (c *check) attempt(property string, compare func()) bool {
	before := c.findings
	c.property, c.whyUnchecked = cmp.Or(c.within, property), nil
	compare()
	if c.whyUnchecked == nil {
		return true
	}
	c.findings = before
	why := c.whyUnchecked.Error()
	if property != "" {
		why = "property " + c.property + ": " + why
	}
	c.doubts = append(c.doubts, why)
	if failed, isFailure := errors.AsType[failedRead](c.whyUnchecked); isFailure {
		c.unread = failed.error
	}
	return false
}

// failedRead is a request that failed, as opposed to an answer that settles nothing.
type failedRead struct{ error }

// giveUp leaves what is being compared unchecked, whatever the comparison finds.
func (c *check) giveUp(why string) { c.whyUnchecked = cmp.Or(c.whyUnchecked, errors.New(why)) }

// where returns the objects in which a field has a value.
func (c *check) where(of cloudapi.Collection, field, v string) []*value.Map {
	answer := c.ask(question{topic{of, field}, v})
	if answer.err != nil && c.whyUnchecked == nil {
		c.whyUnchecked = failedRead{answer.err}
	}
	return answer.objects
}

func (c *check) all(of cloudapi.Collection) []*value.Map { return c.where(of, everyObject, "") }

// get returns nil if the service has no such object. A list cannot show that, since it may leave out another project's.
func (c *check) get(of cloudapi.Collection, id string) *value.Map {
	var found []*value.Map
	if of.ListPath != "" && id != "" {
		found = c.where(of, "id", id)
	}
	if found == nil && id != "" && c.whyUnchecked == nil {
		found = c.where(of, byAddress, id)
	}
	return first(found)
}

func (c *check) isKnown(property string) bool { return expression.IsKnown(c.declared.Get(property)) }

// differs records a difference in the property that is being compared.
func (c *check) differs(declared, live any) *Difference {
	d := &Difference{Property: c.property, field: c.field, declared: declared, live: live}
	c.Differences = append(slices.Clip(c.Differences), d)
	return d
}

// dropFixes makes the differences from an index on unrepairable.
func (c *check) dropFixes(from int, why string) {
	for _, d := range c.Differences[from:] {
		d.fixes, d.whyNot = nil, why
	}
}
