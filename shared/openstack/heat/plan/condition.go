package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// evaluateIf picks a branch, or keeps both if only Heat can decide the condition.
func (s *side) evaluateIf(arguments []any) any {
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

// condition returns true or false. If only Heat can decide the condition, it returns the condition
// partly evaluated.
func (s *side) condition(v any, depth int) any {
	s.stack.budget.spend(mappingCost)
	if name, isNamed := v.(string); isNamed && depth < value.MaxDepth {
		return s.condition(section(s.template, "conditions").Get(name), depth+1)
	}
	name, argument := splitCall(v)
	switch name = strings.ToLower(strings.TrimPrefix(name, "Fn::")); name {
	case "not", "and", "or":
		operands := value.Rebuild(asList(argument), func(operand any) any { return s.condition(operand, depth+1) }).([]any)
		return evaluateLogic(name, operands)
	case "equals":
		// In Python 1, 1.0 and true are equal, so only values of the same kind are compared here.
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

// evaluateLogic evaluates "not", "and" or "or". It returns the call itself if the result depends on an
// unknown operand.
func evaluateLogic(operator string, operands []any) any {
	var trues, falses int
	for _, operand := range operands {
		switch operand {
		case true:
			trues++
		case false:
			falses++
		}
	}
	switch {
	case operator == "not" && trues+falses > 0:
		return trues == 0
	case operator == "and" && (falses > 0 || trues == len(operands)):
		return falses == 0
	case operator == "or" && (trues > 0 || falses == len(operands)):
		return trues > 0
	default:
		return value.MapOf("Fn::"+operator, operands)
	}
}
