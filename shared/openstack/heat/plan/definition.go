package plan

import (
	"tenon/shared/base/value"
)

// definition is a resource on one side, evaluated.
type definition struct {
	// raw is as written.
	raw               *value.Map
	written, resolved string
	// enabled is true, or else what remains of a condition that only Heat can decide.
	enabled    any
	properties *value.Map
	// rest is the metadata, dependencies and policies.
	rest *value.Map
}

// define returns nil for a resource that is not there, or is switched off.
func (s *side) define(name string) *definition {
	raw := section(s.template, "resources").Map(name)
	if raw == nil {
		return nil
	}
	d := &definition{raw: raw, written: text(part(raw, "type")), enabled: true, rest: value.MapOf()}
	if condition := part(raw, "condition"); condition != nil {
		d.enabled = s.condition(condition, 0)
	}
	if enabled, known := d.enabled.(bool); known && !enabled {
		return nil
	}
	d.resolved = s.registry.resolve(name, d.written)
	s.frame.budget.spend(mappingCost + readingCost*len(s.registry.patterns))
	d.properties, _ = s.evaluate(part(raw, "properties")).(*value.Map)
	if d.written == "" { // A group's member whose whole definition, or whose type, only Heat can work out.
		d.properties = opaque(raw).(*value.Map)
	}
	for _, field := range []string{"metadata", "depends_on", "deletion_policy", "update_policy", "external_id"} {
		if v := part(raw, field); v != nil {
			d.rest.Set(field, s.evaluate(v))
		}
	}
	return d
}

func (d *definition) kind() string {
	if d == nil {
		return ""
	}
	return d.resolved
}

func (d *definition) property(name string) any {
	if d == nil {
		return nil
	}
	return d.properties.Get(name)
}
