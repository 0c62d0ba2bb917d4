package schema

import (
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// Typed returns properties as Heat compares them: under their current names, with their defaults,
// and converted to their types. Any value that cannot be converted stays as it is.
func (t *Type) Typed(properties *value.Map) *value.Map {
	return typedFields(t.Properties, t.renamed(properties))
}

// Given is Typed for only the properties that are given and not null. It adds no default at any depth.
func (t *Type) Given(properties *value.Map) *value.Map {
	given := value.MapOf()
	for name, v := range t.renamed(properties).All() {
		given.SetIf(v != nil, name, t.Properties[name].given(v))
	}
	return given
}

func (p Property) given(v any) any {
	fields, isMap := v.(*value.Map)
	switch _, isList := v.([]any); {
	case isMap && p.Type == "map" && p.Parts != nil:
		kept := value.MapOf()
		for name, field := range fields.All() {
			kept.Set(name, p.Parts[name].given(field))
		}
		return kept
	case isList && p.Type == "list" && p.Parts != nil:
		return value.Rebuild(v, p.Parts["*"].given)
	default:
		return p.Typed(v)
	}
}

func typedFields(schemas map[string]Property, fields *value.Map) *value.Map {
	typed := fields.Clone()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		if property := schemas[name]; fields.Has(name) || property.Default != nil {
			typed.Set(name, property.Typed(fields.Get(name)))
		} else {
			typed.Set(name, nil)
		}
	}
	return typed
}

// emptyValues holds what a property without a default is, if it is given as null.
var emptyValues = map[string]any{
	"string": "", "integer": value.Int(0), "number": value.Int(0), "boolean": false, "list": []any{}, "map": value.MapOf(),
}

// Typed converts one value as Type.Typed does.
func (p Property) Typed(v any) any {
	if v == nil && p.Type != "any" {
		if v = p.Default; v == nil {
			v = emptyValues[p.Type]
		}
	}
	switch v := v.(type) {
	case *value.Map:
		if p.Type == "map" && p.Parts != nil {
			return typedFields(p.Parts, v)
		}
	case []any:
		if item, isDeclared := p.Parts["*"]; isDeclared {
			return value.Rebuild(v, item.Typed)
		}
	case string, value.Number, bool:
		return p.typedScalar(v)
	}
	return v
}

func (p Property) typedScalar(v any) any {
	text, _ := value.ScalarText(v)
	number, isNumber := value.ParseNumber(text)
	switch {
	case p.Type == "string":
		return text
	case p.Type == "boolean" && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")):
		return strings.EqualFold(text, "true")
	case p.Type == "integer" && isNumber && !strings.Contains(string(number), "e"):
		whole, _, _ := strings.Cut(string(number), ".")
		return value.Number(whole)
	case p.Type == "number" && isNumber:
		return number
	default:
		return v
	}
}
