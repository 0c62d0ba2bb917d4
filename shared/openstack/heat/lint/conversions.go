package lint

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// checkType tells whether Heat can convert a value to a property's type.
func (s *stack) checkType(n *node, kind, what string) bool {
	text, isText := n.text()
	number, isNumber := value.ParseNumber(text)
	written, _ := n.v.(value.Number)
	switch {
	case kind == "string" && !written.IsInteger():
		s.report(n, wrongType, n.name, "%s must be text, but is a number with a fraction; put it in quotes", what)
	case kind == "string":
		return s.fits(n, what, aText, aNumber, aBoolean)
	case kind == "integer" && isText && (!isNumber || !number.IsInteger()):
		s.report(n, wrongType, n.name, "%s must be a whole number", what)
	case kind == "number" && isText && !isNumber:
		s.report(n, wrongType, n.name, "%s must be a number", what)
	case (kind == "integer" || kind == "number" || kind == "boolean") && s.isUUID(n):
		s.report(n, wrongType, n.name, "%s must be of type %s, but is a resource's id", what, kind)
	case kind == "integer" || kind == "number":
		return s.fits(n, what, aNumber, aText, aBoolean)
	case kind == "boolean" && isText && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false"):
		s.report(n, wrongType, n.name, "%s must be true or false", what)
	case kind == "boolean":
		return s.fits(n, what, aBoolean, aText)
	case kind == "list":
		return s.fits(n, what, aList)
	case kind == "map":
		return s.fits(n, what, aMapping)
	default:
		return true
	}
	return false
}

// checkTypeForParameter is checkType for a nested template, whose parameters take a few more forms.
func (s *stack) checkTypeForParameter(n *node, kind, what string) bool {
	switch kind {
	case "list":
		return s.fits(n, what, aList, aText) && s.checkItemsForParameter(n, what)
	case "map":
		if text, _ := n.text(); text != "" && !isJSON(text) {
			s.report(n, wrongType, n.name, "%s is text that is not valid JSON", what)
			return false
		}
		return s.fits(n, what, aMapping, aList, aText)
	default:
		return s.checkType(n, kind, what)
	}
}

func isJSON(text string) bool {
	_, err := value.ParseJSON([]byte(text))
	return err == nil
}

// isUUID is true for the id of one of the usual types. Some others have a name or a number as their id.
func (s *stack) isUUID(n *node) bool {
	r := s.resourceNamedBy(n.source)
	return r != nil && r.schema != nil && (strings.HasPrefix(r.schema.Name, "OS::Neutron::") || r.is("OS::Nova::Server") || r.is("OS::Cinder::Volume"))
}

// fits is expect for a value that is meant to be of the first kind, and that Heat converts from the others.
func (s *stack) fits(n *node, what, meant string, converted ...string) bool {
	return slices.Contains(converted, n.kind()) || s.expect(n, wrongType, what, meant)
}

// checkItemsForParameter is for a list that Heat joins with commas, which it can do with text and with mappings.
func (s *stack) checkItemsForParameter(list *node, what string) bool {
	for _, written := range list.items() {
		for _, item := range s.outcomes(written) {
			if item.kind() != aMapping && !s.expect(item, wrongType, "an item of "+what, aText, null) {
				return false
			}
		}
	}
	return true
}
