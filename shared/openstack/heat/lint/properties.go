package lint

import (
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// properties checks values against the schema of one type.
type properties struct {
	*stack
	kind *schema.Type
	// isTemplate says that the values go to parameters, which take a few more forms.
	isTemplate bool
}

func (s *stack) checkProperties(r *resource) {
	for _, member := range r.members {
		s.checkProperties(member)
	}
	p := properties{stack: s, kind: r.schema}
	if r.file.Template != nil {
		p.kind, p.isTemplate = &schema.Type{Name: r.typeNames[0], Properties: s.asProperties(r.file.Template)}, true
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

// checkFields takes the path to a mapping, which passes through lists without an index.
func (p properties) checkFields(n *node, schemas map[string]schema.Property, path []string) {
	p.Spend(expression.ValueCost * len(schemas))
	for _, field := range n.fields() {
		switch property, isDeclared := schemas[field.name]; {
		case !isDeclared || !p.offers(property):
			p.reportKey(field, unknownProperty, "%s", p.unknown("property", field.name, p.currentNames(schemas)))
		case property.IsUnimplemented:
			p.reportKey(field, unknownProperty, "Heat does not implement property %s", field.name)
		case property.IsHidden: // Heat drops most of these, or moves them elsewhere, unchecked.
			p.reportKey(field.asAdvice(), deprecated, "property %s is deprecated%s", field.name, p.newNameOf(schemas, path, field.name))
		default:
			if property.IsDeprecated {
				p.reportKey(field.asAdvice(), deprecated, "property %s is deprecated%s", field.name, p.newNameOf(schemas, path, field.name))
			}
			p.checkValue(field, property, append(slices.Clip(path), field.name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		p.checkPresence(n, name, schemas[name], append(slices.Clip(path), name))
	}
}

// offers is false for a property that the table has and the cloud lacks.
func (p properties) offers(property schema.Property) bool {
	return !p.kind.IsAdopted || property.IsInCloud || property.IsHidden
}

func (p properties) currentNames(schemas map[string]schema.Property) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(schemas)), func(name string) bool { return schemas[name].IsHidden || !p.offers(schemas[name]) })
}

func (p properties) newNameOf(schemas map[string]schema.Property, path []string, old string) string {
	for name := range schemas {
		if p.kind.OldName(append(slices.Clip(path), name)) == old {
			return "; use " + name
		}
	}
	return ""
}

func (p properties) checkPresence(n *node, name string, property schema.Property, path []string) {
	field, oldName := n.field(name), p.kind.OldName(path)
	if old := n.field(oldName); oldName != "" && !old.isAbsent {
		if p.isSet(old) && p.isSet(field) {
			p.reportKey(old, badCombination, "%s is the old name of %s; give only one of them", oldName, name)
		}
	} else if field.isAbsent && property.IsRequired && property.Default == nil && p.offers(property) && !p.kind.IsRewritten(path[0]) {
		p.report(field, missingProperty, name, "%s needs property %s", p.kind.Name, strings.Join(path, "."))
	}
}

func (p properties) checkValue(written *node, property schema.Property, path []string) {
	what := "property " + strings.Join(path, ".")
	for _, variable := range written.indexVariables { // Whatever a member's number is, it has the same type.
		if text, _ := written.text(); strings.Contains(text, variable) && len(written.indexVariables) == 1 {
			p.checkType(written.holding(strings.ReplaceAll(text, variable, "0")), property.Type, what)
		}
	}
	for _, n := range p.outcomes(written) {
		if n.v == nil && property.Type == "map" && property.Default == nil { // Heat takes null as an empty mapping.
			p.checkFields(n, property.Parts, path)
		}
		if n.v == nil || !p.checkType(n, property.Type, what) {
			continue
		}
		if item, hasItems := property.Parts["*"]; hasItems && property.Type == "list" {
			for _, inner := range n.items() {
				p.checkValue(inner, item, path)
			}
		} else if property.Parts != nil && n.mapping() != nil {
			p.checkFields(n, property.Parts, path)
		}
		if !p.kind.Resolves(path) { // Heat applies the constraints to the id that it finds.
			p.checkConstraints(n.holding(p.typed(n.v, property.Type)), what, property.Type, property.Constraints)
		}
	}
}

func (p properties) typed(v any, kind string) any {
	if _, isText := v.(string); isText && kind == "list" {
		return template.Typed("comma_delimited_list", v)
	}
	return schema.Property{Type: kind}.Typed(v)
}

// checkType tells whether Heat can convert a value to a property's type.
func (p properties) checkType(n *node, kind, what string) bool {
	text, isText := n.text()
	number, isNumber := value.ParseNumber(text)
	written, _ := n.v.(value.Number)
	switch {
	case kind == "string" && !written.IsInteger():
		p.report(n, wrongType, n.name, "%s must be text, but is a number with a fraction; put it in quotes", what)
	case kind == "string":
		return p.fits(n, what, aText, aNumber, aBoolean)
	case kind == "integer" && isText && (!isNumber || !number.IsInteger()):
		p.report(n, wrongType, n.name, "%s must be a whole number", what)
	case kind == "number" && isText && !isNumber:
		p.report(n, wrongType, n.name, "%s must be a number", what)
	case (kind == "integer" || kind == "number" || kind == "boolean") && p.isUUID(n):
		p.report(n, wrongType, n.name, "%s must be of type %s, but is a resource's id", what, kind)
	case kind == "integer" || kind == "number":
		return p.fits(n, what, aNumber, aText, aBoolean)
	case kind == "boolean" && isText && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false"):
		p.report(n, wrongType, n.name, "%s must be true or false", what)
	case kind == "boolean":
		return p.fits(n, what, aBoolean, aText)
	case kind == "list" && p.isTemplate:
		return p.fits(n, what, aList, aText) && p.checkItemsForParameter(n, what)
	case kind == "list":
		return p.fits(n, what, aList)
	case kind == "map" && p.isTemplate:
		return p.fits(n, what, aMapping, aList, aText)
	case kind == "map":
		return p.fits(n, what, aMapping)
	default:
		return true
	}
	return false
}

// isUUID is true for the id of one of the usual types. Some others have a name or a number as their id.
func (s *stack) isUUID(n *node) bool {
	r := s.resourceNamedBy(n.source)
	return r != nil && r.schema != nil && (strings.HasPrefix(r.schema.Name, "OS::Neutron::") || r.is("OS::Nova::Server") || r.is("OS::Cinder::Volume"))
}

// fits is expect for a value that is meant to be of the first kind, and that Heat converts from the others.
func (p properties) fits(n *node, what, meant string, converted ...string) bool {
	return slices.Contains(converted, n.kind()) || p.expect(n, wrongType, what, meant)
}

// checkItemsForParameter is for a list that Heat joins with commas, which it can do with text and with mappings.
func (p properties) checkItemsForParameter(list *node, what string) bool {
	for _, written := range list.items() {
		for _, item := range p.outcomes(written) {
			if item.kind() != aMapping && !p.expect(item, wrongType, "an item of "+what, aText, null) {
				return false
			}
		}
	}
	return true
}
