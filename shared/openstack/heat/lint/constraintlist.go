package lint

import (
	"errors"
	"maps"
	"regexp/syntax"
	"slices"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// constrainedTypes lists the types that each kind of constraint applies to.
var constrainedTypes = map[string][]string{
	"range":             {"number"},
	"modulo":            {"number"},
	"length":            {"string", "list", "map"},
	"allowed_pattern":   {"string"},
	"allowed_values":    {"string", "number", "boolean", "list"},
	"custom_constraint": {"string", "number", "boolean", "list"},
}

// checkConstraintList checks how a parameter's constraints are written.
func (s *stack) checkConstraintList(list *node) {
	if !s.expect(list, badStructure, list.name, aList, null) {
		return
	}
	known := slices.Sorted(maps.Keys(constrainedTypes))
	for _, constraint := range list.items() {
		if !s.expect(constraint, badStructure, "a constraint", aMapping) {
			continue
		}
		s.checkKeys(constraint, badStructure, "constraint", append(known, "description"))
		rules := rulesIn(constraint)
		if len(rules) == 0 {
			s.report(constraint, badStructure, list.parent.name, "this item describes no constraint; remove its dash to join it to the one above")
		}
		for i, rule := range rules {
			if i > 0 { // Which of them Heat takes depends on their kinds.
				s.reportKey(rule.asAdvice(), badStructure, "Heat applies only one constraint of an item; start %s with a dash", rule.name)
			} else if len(rules) == 1 && constrainedTypes[rule.name] != nil {
				s.checkConstraintRule(rule)
			}
		}
	}
}

// checkConstraintsApply reports the constraints that do not suit a parameter's type. kind is a value of propertyTypes.
func (s *stack) checkConstraintsApply(list *node, kind string) {
	for _, constraint := range list.items() {
		if rules := rulesIn(constraint); len(rules) == 1 && constrainedTypes[rules[0].name] != nil && !slices.Contains(constrainedTypes[rules[0].name], kind) {
			s.reportKey(rules[0], badStructure, "%s does not apply to a parameter of this type", rules[0].name)
		}
	}
}

func rulesIn(constraint *node) []*node {
	return slices.DeleteFunc(constraint.fields(), func(field *node) bool { return field.name == "description" })
}

func (s *stack) checkConstraintRule(rule *node) {
	text, _ := rule.text()
	switch rule.name {
	case "range", "length":
		s.checkBounds(rule, "min", "max")
	case "modulo":
		if s.checkBounds(rule, "step", "offset"); !s.version.IsAtLeast(expression.Ocata) {
			s.reportKey(rule, badStructure, "modulo needs %s", s.versionSince(expression.Ocata))
		}
	case "allowed_values":
		s.expect(rule, badStructure, rule.name, aList)
	case "allowed_pattern":
		_, err := s.parsePattern(text)
		fault, _ := errors.AsType[*syntax.Error](err)
		if s.expect(rule, badStructure, rule.name, aText) && fault != nil && slices.Contains(invalidInPythonToo, fault.Code) {
			s.report(rule, badStructure, rule.name, "this is not a valid regular expression: %s", fault.Code)
		}
	case "custom_constraint":
		if known := schema.CustomConstraints(); !slices.Contains(known, text) {
			s.report(rule.unlessPlugin(), unknownConstraint, text, "%s", s.describeUnknown(rule, "custom constraint", text, known))
		}
	}
}

var invalidInPythonToo = []syntax.ErrorCode{
	syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrTrailingBackslash,
	syntax.ErrInvalidCharRange, syntax.ErrMissingRepeatArgument,
}

func (s *stack) checkBounds(rule *node, keys ...string) {
	if !s.expect(rule, badStructure, rule.name, aMapping) {
		return
	}
	s.checkKeys(rule, badStructure, "key of "+rule.name, keys)
	if rule.isEmpty() {
		s.reportKey(rule, badStructure, "%s needs %s or %s", rule.name, keys[0], keys[1])
	}
	for _, bound := range rule.fields() {
		if _, isNumber := asFloat(bound.v); !isNumber && bound.kind() != aNumber {
			s.expect(bound, badStructure, bound.name, aNumber, aBoolean, null)
		}
	}
}
