package expression

import "slices"

// Condition returns true, false or an Unknown for a condition, or for a condition's name.
func (s *Scope) Condition(v any) any { return s.doubtVersion(s.condition(v)) }

// condition also follows a result that is itself the name of a condition, as a parameter's value may be.
func (s *Scope) condition(v any) any {
	result := s.operand(v)
	if name, isNamed := result.(string); isNamed {
		return s.namedCondition(name)
	}
	if is[*Unknown](result) && s.mayGiveName(v) {
		return s.derive("a condition", []any{result, Section(s.Template, "conditions"), Section(s.Template, "mappings"), s.allParameters()}, nil)
	}
	return s.asTruth(result)
}

// mayGiveName tells whether a condition is read from where the name of another could be.
func (s *Scope) mayGiveName(condition any) bool {
	function, argument := SplitCall(condition)
	name, _ := first(AsList(argument)).(string)
	return function == "Fn::FindInMap" || (function == "get_param" || function == "Ref") && s.typeOf(name) != "boolean"
}

func (s *Scope) asTruth(result any) any {
	if is[bool](result) || is[*Unknown](result) {
		return result
	}
	return s.derive("an invalid condition", result, nil)
}

func (s *Scope) namedCondition(name string) any {
	if s.conditions == nil {
		s.conditions = map[string]any{}
	}
	if _, known := s.conditions[name]; !known {
		s.conditions[name] = s.derive("an invalid condition", name, nil) // This ends a cycle.
		s.conditions[name] = s.asTruth(s.operand(Section(s.Template, "conditions").Get(name)))
	}
	return s.conditions[name]
}

// operand evaluates a value within a condition, where other functions apply than elsewhere.
func (s *Scope) operand(v any) any {
	s.enter()
	defer s.leave()
	s.Spend(ValueCost)
	name, argument := SplitCall(v)
	version := s.Version()
	isFunction := slices.Contains(version.ConditionFunctions(), name)
	if !isFunction && !version.Reserves(name) {
		return s.Rebuild(v, s.operand)
	} else if !isFunction || !version.IsWellFormed(name, argument) {
		return s.invalidCall(name, argument)
	}
	switch name {
	case "not", "Fn::Not":
		return s.not(s.condition(AsList(argument)[0]))
	case "and", "Fn::And":
		return s.logic("and", false, AsList(argument))
	case "or", "Fn::Or":
		return s.logic("or", true, AsList(argument))
	case "equals", "Fn::Equals":
		return s.equals(AsList(s.operand(argument)))
	case "Ref": // Here it never means a resource.
		return s.getParam([]any{s.operand(argument)})
	default:
		return s.call(name, s.operand(argument))
	}
}

// equals never calls two values with Unknowns in them different, since one may be made from a new id in the
// other. It never calls a live value equal either, since that may change from one reading to the next.
func (s *Scope) equals(pair []any) any {
	switch differs := Differs(pair[0], pair[1]); {
	case !isFinite(pair):
	case differs == No && DriftOf(pair) != Live:
		return true
	case differs == Yes && (IsKnown(pair[0]) || IsKnown(pair[1])):
		return false
	}
	return s.derive("equals", pair, nil)
}

func (s *Scope) not(condition any) any {
	if truth, isKnown := condition.(bool); isKnown {
		return !truth
	}
	return s.derive("not", condition, nil)
}

// logic stops at the first operand that decides, as Heat does, so a cycle after it is never entered.
func (s *Scope) logic(operator string, deciding bool, operands []any) any {
	var unknowns []any
	for _, operand := range operands {
		if result := s.condition(operand); result == deciding {
			return deciding
		} else if result != !deciding {
			unknowns = append(unknowns, result)
		}
	}
	if unknowns == nil {
		return !deciding
	}
	return s.derive(operator, unknowns, nil)
}

func (s *Scope) choose(condition, ifTrue, ifFalse any, evaluate func(any) any) any {
	switch condition {
	case true:
		return evaluate(ifTrue)
	case false:
		return evaluate(ifFalse)
	}
	branches := []any{evaluate(ifTrue), evaluate(ifFalse)}
	result := s.derive("if", []any{condition, branches}, nil)
	result.mayBeOmitted = slices.ContainsFunc(branches, mayBeOmitted)
	return result
}
