package plan

import (
	"cmp"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// definition is a resource's definition, evaluated under the stored or the wanted inputs.
type definition struct {
	kind
	// raw is the definition as written. It is nil if the stored template does not describe the resource.
	raw *value.Map
	// enabled is true, or unknown if only Heat can decide the condition.
	enabled any
	// properties is a mapping, or unknown as a whole. typedProperties caches what typed makes of it.
	properties, typedProperties any
	// fields holds the other parts whose change is an update: the metadata, dependencies and policies.
	fields *value.Map
}

// define returns nil if the template does not have the resource, or its condition is false.
func (s *side) define(name string) *definition {
	raw := s.resources().Map(name)
	if raw == nil {
		return nil
	}
	d := &definition{raw: raw, enabled: true, fields: value.MapOf()}
	condition := expression.Field(raw, "condition")
	if condition != nil {
		d.enabled = s.Condition(condition)
	}
	if d.enabled == false {
		return nil
	}
	d.kind = s.kindOf(name, expression.Field(raw, "type"))
	d.properties = s.Evaluate(expression.Field(raw, "properties"))
	d.fields.SetIf(d.properties != nil, "properties", true)
	d.properties = cmp.Or[any](d.properties, value.MapOf())
	for _, field := range []string{"metadata", "update_policy", "external_id", "deletion_policy"} {
		v := s.Evaluate(expression.Field(raw, field))
		if word, isText := v.(string); isText && field == "deletion_policy" {
			v = strings.ToLower(word)
		}
		d.fields.SetIf(v != nil, field, v)
	}
	if dependencies := expression.Field(raw, "depends_on"); dependencies != nil {
		d.fields.Set("depends_on", expression.AsList(dependencies))
	}
	if _, isDoubt := condition.(*unknown); condition != nil && !isDoubt {
		d.fields.Set("condition", text(condition)) // Heat compares a condition's name, and no other form of it.
	}
	return d
}

// kindOf resolves a type. Only that of a group's member can be unknown.
func (s *side) kindOf(resource string, written any) kind {
	if name, isText := s.Read(written).(string); isText {
		return s.resolve(resource, name)
	}
	current := s.stack.current.Resources[resource]
	if current != nil && expression.Differs(written, expression.Field(s.stack.old.resources().Map(resource), "type")) == no {
		return s.resolve(resource, current.Type)
	}
	return kind{names: []string{engine.Any}, Type: schema.Unshipped(engine.Any)}
}

// defineExisting is define for a resource that exists, whatever the stored template says.
func (s *side) defineExisting(current *Resource) *definition {
	d := s.define(current.Name)
	if d != nil && (!s.stack.current.MayLag || d.names[0] == current.Type) {
		return d
	}
	unseen := s.stack.newUnknown(whatWasApplied)
	return &definition{
		kind: s.resolve(current.Name, current.Type), enabled: true, properties: unseen, fields: value.MapOf("metadata", unseen),
	}
}

// isRetained tells whether Heat leaves the resource in the cloud when it deletes it.
func (d *definition) isRetained() truth {
	if d.fields.Has("external_id") {
		return yes
	}
	return expression.Differs(d.fields.Get("deletion_policy"), "retain").Not()
}

// mentionsReference tells whether the definition reads something that Heat's preview gets wrong.
func (d *definition) mentionsReference() bool { return mentionsReference(d.raw) }

func mentionsReference(written any) (found bool) {
	expression.Walk(written, func(part any) {
		switch name, _ := expression.SplitCall(part); cmp.Or(name, text(part)) {
		case "get_resource", "get_attr", "Ref", "Fn::GetAtt", "resource_facade", "Fn::ResourceFacade", "OS::stack_id", "OS::stack_name":
			found = true
		}
	})
	return found
}

func (d *definition) description() string { return text(expression.Field(d.raw, "description")) }

// typed returns a property as Heat takes it, with its default and under its current name.
func (d *definition) typed(p *planner, name string) any {
	if d.typedProperties == nil {
		d.typedProperties = d.properties
		if mapping, isMap := d.properties.(*value.Map); isMap && !d.isTemplate() {
			d.typedProperties = d.Typed(mapping)
		}
	}
	return p.field(d.typedProperties, name)
}
