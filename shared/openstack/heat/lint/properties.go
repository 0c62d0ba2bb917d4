package lint

import (
	"maps"
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// propertyChecker checks values against the schema of one type.
type propertyChecker struct {
	*stack
	kind *schema.Type
	// converts checks that a value is, or becomes, of a property's type.
	converts func(n *node, kind, what string) bool
}

func (s *stack) checkProperties(r *resource) {
	for _, member := range r.members {
		s.checkProperties(member)
	}
	p := propertyChecker{stack: s, kind: r.schema, converts: s.checkType}
	if r.file.Template != nil {
		p.kind, p.converts = &schema.Type{Name: r.typeNames[0], Properties: s.asProperties(r.file.Template)}, s.checkTypeForParameter
	}
	if p.kind == nil || p.kind.TakesAnyProperties {
		return
	}
	for _, given := range s.outcomes(r.properties) {
		if given.isKnown() && (given.v == nil || given.kind() == aMapping) {
			p.checkFields(given, p.kind.Properties, nil)
			s.checkCombinations(r, given)
		}
	}
}

// checkFields checks the fields of the mapping at path. The path leaves out the indexes of lists.
func (p propertyChecker) checkFields(n *node, schemas map[string]schema.Property, path []string) {
	p.Spend(expression.ValueCost * len(schemas))
	for _, field := range n.fields() {
		switch property, isDeclared := schemas[field.name]; {
		case !isDeclared || !p.offers(property):
			p.reportKey(field, unknownProperty, "%s", p.describeUnknown(field, "property", field.name, p.currentNames(schemas)))
		case property.IsUnimplemented:
			p.reportKey(field, unknownProperty, "Heat does not implement property %s", field.name)
		default:
			newName := p.newNameOf(schemas, path, field.name)
			if property.IsDeprecated {
				p.reportKey(field.asAdvice(), deprecated, "property %s is deprecated%s", field.name, useInstead(newName))
			}
			if !property.IsHidden {
				p.checkValue(field, property, append(slices.Clip(path), field.name), "property ")
			} else if newName != "" && field.v != nil { // Heat drops most of the other hidden ones unchecked.
				p.converts(p.valueOf(field), property.Type, "property "+field.name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		p.checkPresence(n, name, schemas[name], append(slices.Clip(path), name))
	}
}

// offers is false for a property that the table has and the cloud lacks.
func (p propertyChecker) offers(property schema.Property) bool {
	return !p.kind.IsAdopted || property.IsInCloud || property.IsHidden
}

func (p propertyChecker) currentNames(schemas map[string]schema.Property) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(schemas)), func(name string) bool { return schemas[name].IsHidden || !p.offers(schemas[name]) })
}

func (p propertyChecker) newNameOf(schemas map[string]schema.Property, path []string, old string) string {
	for name := range schemas {
		if p.kind.OldName(append(slices.Clip(path), name)) == old {
			return name
		}
	}
	return ""
}

func useInstead(name string) string {
	if name == "" {
		return ""
	}
	return "; use " + name
}

func (p propertyChecker) checkPresence(n *node, name string, property schema.Property, path []string) {
	field, oldName := n.field(name), p.kind.OldName(path)
	if old := n.field(oldName); oldName != "" && !old.isAbsent {
		if p.isSet(old) && p.isSet(field) {
			p.reportKey(old, badCombination, "%s is the old name of %s; give only one of them", oldName, name)
		}
	} else if field.isAbsent && property.IsRequired && property.Default == nil && p.offers(property) && !p.kind.IsRewritten(path[0]) {
		p.report(field, missingProperty, name, "%s needs property %s", p.kind.Name, strings.Join(path, "."))
	}
}

func (p propertyChecker) checkValue(written *node, property schema.Property, path []string, label string) {
	what := label + strings.Join(path, ".")
	for _, variable := range written.indexVariables { // Whatever a member's number is, it has the same type.
		if text, _ := written.text(); strings.Contains(text, variable) && len(written.indexVariables) == 1 {
			p.converts(written.holding(strings.ReplaceAll(text, variable, "0")), property.Type, what)
		}
	}
	for _, n := range p.outcomes(written) {
		if n.v == nil && property.Default == nil {
			p.checkNull(n, property, path, what)
		}
		if n.v == nil || !p.converts(n, property.Type, what) {
			continue
		}
		if item, hasItems := property.Parts["*"]; hasItems && property.Type == "list" {
			for _, inner := range n.items() {
				p.checkValue(inner, item, path, "an item of property ")
			}
		} else if property.Parts != nil && n.mapping() != nil {
			p.checkFields(n, property.Parts, path)
		}
		if !p.kind.Resolves(path) { // Heat applies the constraints to the id that it finds.
			p.checkConstraints(n.holding(p.typed(n.v, property.Type)), what, property.Type, property.Constraints)
		}
	}
}

// checkNull checks what Heat makes of null: the empty value of the type or, in a group, no property at all.
func (p propertyChecker) checkNull(n *node, property schema.Property, path []string, what string) {
	switch isInGroup := n.indexVariables != nil; {
	case isInGroup && property.IsRequired:
		p.report(n, missingProperty, n.name, "%s is required, but is null; a group leaves out the properties that are null", what)
	case isInGroup || p.kind.Resolves(path) || p.kind.OldName(path) != "":
	case property.Type == "map":
		p.checkFields(n, property.Parts, path)
	default:
		p.checkConstraints(n.holding(property.Typed(nil)), what+", for which Heat takes null as empty or 0,", property.Type, property.Constraints)
	}
}

func (p propertyChecker) typed(v any, kind string) any {
	if _, isText := v.(string); isText && kind == "list" {
		return template.Typed("comma_delimited_list", v)
	}
	return schema.Property{Type: kind}.Typed(v)
}
