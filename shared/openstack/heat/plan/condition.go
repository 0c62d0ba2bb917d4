package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

func (s *side) choose(arguments []any) any {
	branches := append(slices.Clone(arguments[1:]), nil)
	switch truth := s.condition(arguments[0], 0); truth {
	case true:
		return s.evaluate(branches[0])
	case false:
		return s.evaluate(branches[1])
	default:
		return value.MapOf("if", []any{truth, s.evaluate(branches[0]), s.evaluate(branches[1])})
	}
}

// condition returns true, false, or what remains of a condition that only Heat can decide.
func (s *side) condition(v any, depth int) any {
	s.frame.budget.spend(mappingCost)
	if name, isNamed := v.(string); isNamed && depth < value.MaxDepth {
		return s.condition(section(s.template, "conditions").Get(name), depth+1)
	}
	name, argument := call(v)
	switch name = strings.ToLower(strings.TrimPrefix(name, "Fn::")); name {
	case "not", "and", "or":
		operands := value.Rebuild(asList(argument), func(operand any) any { return s.condition(operand, depth+1) }).([]any)
		return logic(name, operands)
	case "equals":
		// Python takes 1, 1.0 and true for equal, so only values of one kind are compared here.
		if pair := asList(s.evaluate(argument)); len(pair) == 2 && isConcrete(pair) && comparableKinds(pair[0], pair[1]) {
			return value.Equal(pair[0], pair[1])
		}
	}
	return s.evaluate(v)
}

func comparableKinds(a, b any) bool {
	_, aIsText := a.(string)
	_, bIsText := b.(string)
	return aIsText || bIsText || value.Kind(a) == value.Kind(b) && strings.Contains(text(a), ".") == strings.Contains(text(b), ".")
}

func logic(operator string, operands []any) any {
	is := func(truth bool) func(any) bool {
		return func(v any) bool { known, ok := v.(bool); return ok && known == truth }
	}
	decisive := operator == "or"
	switch {
	case operator == "not" && slices.ContainsFunc(operands, is(true)):
		return false
	case operator == "not" && slices.ContainsFunc(operands, is(false)):
		return true
	case operator != "not" && slices.ContainsFunc(operands, is(decisive)):
		return decisive
	case operator != "not" && len(slices.DeleteFunc(slices.Clone(operands), is(!decisive))) == 0:
		return !decisive
	default:
		return value.MapOf("Fn::"+operator, operands)
	}
}
