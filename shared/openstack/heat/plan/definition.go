package plan

import "tenon/shared/base/value"

// definition is a resource's definition, evaluated under the stored or the wanted inputs.
type definition struct {
	// raw is the definition as written.
	raw *value.Map
	// resolvedType is what the registry maps writtenType to.
	writtenType, resolvedType string
	// enabled is true, or the partly evaluated condition if only Heat can decide it.
	enabled    any
	properties *value.Map
	// otherFields holds the metadata, dependencies and policies.
	otherFields *value.Map
}

// define returns nil if the template does not have the resource, or its condition is false.
func (s *side) define(name string) *definition {
	raw := section(s.template, "resources").Map(name)
	if raw == nil {
		return nil
	}
	d := &definition{raw: raw, writtenType: text(getField(raw, "type")), enabled: true, otherFields: value.MapOf()}
	if condition := getField(raw, "condition"); condition != nil {
		d.enabled = s.condition(condition, 0)
	}
	if enabled, known := d.enabled.(bool); known && !enabled {
		return nil
	}
	d.resolvedType = s.registry.resolve(name, d.writtenType)
	s.stack.budget.spend(mappingCost + readingCost*len(s.registry.patterns))
	d.properties, _ = s.evaluate(getField(raw, "properties")).(*value.Map)
	if d.writtenType == "" { // This is a group's member whose type or whole definition only Heat can evaluate.
		d.properties = unknownPartOf(raw).(*value.Map)
	}
	for _, field := range []string{"metadata", "depends_on", "deletion_policy", "update_policy", "external_id"} {
		if v := getField(raw, field); v != nil {
			d.otherFields.Set(field, s.evaluate(v))
		}
	}
	return d
}

func (d *definition) typeName() string {
	if d == nil {
		return ""
	}
	return d.resolvedType
}

func (d *definition) property(name string) any {
	if d == nil {
		return nil
	}
	return d.properties.Get(name)
}
