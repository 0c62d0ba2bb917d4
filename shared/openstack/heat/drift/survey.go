package drift

import (
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/plan"
)

// healthProperty is shown as the property that differs when a resource is marked as unhealthy.
const healthProperty = "(health)"

// survey holds what the checks of one stack share.
type survey struct {
	Finder
	*inventory
	// byID holds the stack's resources by their physical ids.
	byID map[string]*plan.Declared
	// byName holds the ids of those that declare a name.
	byName map[question][]string
	// hasUnseenPart says that the stack may have other resources, so that an object without one need not be extra.
	hasUnseenPart bool
}

func (s *survey) check(d plan.Declared) *Resource {
	r := &Resource{Declared: d, kind: kindCalled(d.Kind), secrets: s.Secrets}
	switch {
	case d.WhyUnseen != "":
		r.doubts = []string{d.WhyUnseen}
	case r.kind == nil:
		r.doubts = []string{"Tenon does not compare this type"}
	case d.PhysicalID == "":
		r.doubts = []string{"Heat has no id for it"}
	default:
		c := &check{survey: s, Resource: r, collection: r.kind.collection, declared: d.Properties}
		if c.attempt("", c.locate) && !r.isMissing {
			c.compareProperties(r.kind)
		}
	}
	if d.Status == "CHECK_FAILED" && !r.isMissing {
		r.Differences = append(r.Differences, &Difference{
			Property: healthProperty, declared: "healthy", live: "marked as unhealthy",
			whyNot: "the next update replaces it, unless heat_stack_action's mark_healthy comes first",
		})
	}
	return r
}

func (c *check) locate() {
	if c.kind.link == nil {
		if c.live = c.get(c.collection, c.PhysicalID); c.live == nil {
			c.isMissing = true
		}
	} else if c.LacksValues() || c.IsExternal {
		c.giveUp("Tenon cannot tell which objects it connects")
	} else {
		c.kind.link(c)
	}
	switch {
	case c.whyUnchecked != nil: // Without an answer, it is neither missing nor found.
	case c.isMissing && c.kind.onMissing != nil:
		c.kind.onMissing(c)
	case !c.isMissing && c.kind.onFound != nil:
		c.kind.onFound(c)
	}
}

// surelyExtra takes objects that no resource accounts for. It returns none if they may belong to a part of the
// stack that Tenon cannot see.
func (c *check) surelyExtra(objects []*value.Map) []*value.Map {
	if c.hasUnseenPart && objects != nil {
		c.doubts = append(c.doubts, "property "+c.property+": an extra item may belong to the part of the stack that Tenon cannot see")
		return nil
	}
	return objects
}

func (c *check) compareProperties(k *kind) {
	if c.declared == nil {
		c.doubts = append(c.doubts, "Tenon cannot tell which properties Heat gave it")
	}
	for _, p := range k.compared {
		// Heat takes empty text for no value, and lets value_specs override a property.
		declared := c.declared.Get(p.name)
		if declared == nil || declared == "" && !p.takesEmpty || c.declared.Map(valueSpecs).Has(p.name) {
			continue
		}
		c.attempt(p.name, func() {
			c.field = p.name
			if expression.IsKnown(declared) {
				p.compare(c, declared)
			} else {
				c.giveUp("Tenon cannot tell the value of " + expression.WhyUnknown(declared))
			}
		})
	}
	for name, v := range c.declared.All() {
		if !k.knows(name) && !isEmpty(v) {
			c.doubts = append(c.doubts, "Tenon does not compare its property "+name)
		}
	}
}
