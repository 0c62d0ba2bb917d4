package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// useCondition checks a condition or a condition's name, and returns true, false or an Unknown.
func (s *stack) useCondition(n *node) any {
	s.checkCondition(n, true)
	return s.scope.Condition(n.v)
}

// conditionCallIn is callIn for a condition, which has other functions.
func (s *stack) conditionCallIn(n *node) (*node, bool) {
	if name, _ := expression.SplitCall(n.v); slices.Contains(s.version.ConditionFunctions(), name) {
		return n.field(name), true
	}
	return s.callIn(n)
}

// checkCondition checks what must turn out to be true or false.
func (s *stack) checkCondition(n *node, mayBeName bool) {
	call, isCall := s.conditionCallIn(n)
	switch name, isText := n.text(); {
	case isText && mayBeName:
		s.checkNamedCondition(n, name)
	case isText:
		s.report(n.checkedWhen(validated), badCall, n.name, "a condition cannot be just the name of another; write {and: [NAME, true]}")
	case n.mapping().Len() == 1 && !isCall:
		entry := n.fields()[0]
		s.reportKey(entry.checkedWhen(validated), unknownFunction, "%s", s.describeUnknown(entry, "condition function", entry.name, s.version.ConditionFunctions()))
	case !isCall:
		if n.v != nil || !mayBeName { // Where a name may stand, Heat takes null as true.
			s.expect(n.checkedWhen(validated), badCall, "a condition", aBoolean)
		}
	default:
		s.checkOperand(n)
		parameter, _ := call.text()
		if kind, _, _ := template.Declaration(s.scope.Template, parameter); kind != "" && kind != "boolean" && kind != "json" && (kind != "string" || !mayBeName) {
			s.report(call, badCall, parameter, "a condition must be true or false, but parameter %s is of type %s; compare it with equals", parameter, kind)
		} else if name, isText := s.valueOf(n).text(); kind == "string" && isText && !s.section("conditions").mapping().Has(name) {
			s.report(call, unknownCondition, parameter, "parameter %s is text, and names no condition; make it a boolean, or compare it with equals", parameter)
		}
	}
}

// checkOperand checks any value within a condition.
func (s *stack) checkOperand(n *node) {
	s.Spend(expression.MappingCost)
	call, isCall := s.conditionCallIn(n)
	switch {
	case !isCall:
		s.reportFalseCall(n.asAdvice())
		for _, part := range append(n.fields(), n.items()...) {
			s.checkOperand(part)
		}
	case !slices.Contains(s.version.ConditionFunctions(), call.name):
		s.reportKey(call.checkedWhen(validated), unknownFunction, "in this version a condition cannot use %s, only %s", call.name, strings.Join(s.version.ConditionFunctions(), ", "))
	case !s.version.IsWellFormed(call.name, call.v) || call.name == "not" && call.v == nil:
		s.reportUsage(call)
		s.checkOperand(call)
	case slices.Contains([]string{"not", "and", "or"}, strings.ToLower(strings.TrimPrefix(call.name, "Fn::"))):
		s.checkLogic(call)
	case call.name == "Ref":
		s.checkParameterName(call)
	default:
		s.checkCall(call)
		s.checkOperand(call)
	}
}

// checkLogic checks not, and, and or. Heat stops at the operand that decides the result, so an unknown name
// after it is only a warning.
func (s *stack) checkLogic(call *node) {
	deciding, rest := strings.EqualFold(strings.TrimPrefix(call.name, "Fn::"), "or"), whole
	for _, operand := range call.asList() {
		if _, isName := operand.text(); isName {
			operand = operand.within(rest)
		}
		if truth := s.useCondition(operand); truth != !deciding {
			rest = reach{stage: ignored, why: "Heat may not get to this operand"}
		}
	}
}

func (s *stack) checkNamedCondition(use *node, name string) {
	definitions := s.section("conditions")
	if start := slices.Index(s.openConditions, name); start >= 0 {
		s.report(use, cycle, name, "condition %s depends on itself: %s", name, describeCycle(s.openConditions[start:]))
	} else if !definitions.mapping().Has(name) {
		s.report(use, unknownCondition, name, "%s", s.describeUnknown(use, "condition", name, definitions.mapping().Keys()))
	} else if use.reach == whole {
		s.checkDefinition(definitions.field(name))
	} else {
		s.checkDefinition(definitions.field(name).within(inUnusedCondition))
	}
}

func (s *stack) checkDefinition(definition *node) {
	if done, isChecked := s.conditions[definition.name]; isChecked && done >= definition.reach.stage {
		return
	}
	s.Spend(expression.ReadingCost * len(s.openConditions))
	s.conditions[definition.name], s.openConditions = definition.reach.stage, append(s.openConditions, definition.name)
	s.checkCondition(definition, false)
	s.openConditions = s.openConditions[:len(s.openConditions)-1]
}

func (s *stack) checkUnusedConditions() {
	for _, definition := range s.section("conditions").fields() {
		if s.hasConditions() {
			s.checkDefinition(definition.within(inUnusedCondition))
		}
	}
}
