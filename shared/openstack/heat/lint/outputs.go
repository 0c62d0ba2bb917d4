package lint

import "tenon/shared/openstack/heat/expression"

func (s *stack) checkOutputs() {
	for _, output := range s.section("outputs").fields() {
		if !s.expect(output, badStructure, "the definition of output "+output.name, aMapping) {
			continue
		}
		keys, result := output, output.field(s.keyword("value"))
		if result.isAbsent {
			s.reportKey(output, badStructure, "output %s has no %s", output.name, result.name)
		} else if s.caller == nil || s.version.IsCloudFormation() { // Heat checks the keys only in a nested HOT template.
			keys = output.asAdvice()
		}
		s.checkKeysSince(keys, "key of an output", s.keywords("description", "value"), s.keyword("condition"), s.hasConditions(), expression.Newton)
		if condition := output.field(s.keyword("condition")); condition.v != nil && s.hasConditions() {
			result = result.within(underCondition(s.useCondition(condition), ignored))
		}
		if !s.neededOutputs[output.name] {
			result = result.within(inOutput)
		}
		s.walk(result)
		if source := s.secretIn(result); source != "" {
			s.reportKey(output.asAdvice(), hiddenOutput, "output %s shows the hidden parameter %s in clear", output.name, source)
		}
	}
}
