package lint

import (
	"cmp"

	"tenon/shared/openstack/heat/expression"
)

func (s *stack) checkOutputs() {
	for _, output := range s.section("outputs").fields() {
		if !s.expect(output, badStructure, "the definition of output "+output.name, aMapping) {
			continue
		}
		keys, result := output, output.field(s.word("value"))
		if result.isAbsent {
			s.reportKey(output, badStructure, "output %s has no %s", output.name, result.name)
		} else if s.caller == nil || s.version.IsCloudFormation() { // Heat checks the keys only in a nested HOT template.
			keys = output.asAdvice()
		}
		s.checkKeysSince(keys, "key of an output", s.words("description", "value"), s.word("condition"), s.hasConditions(), expression.Newton)
		if condition := output.field(s.word("condition")); condition.v != nil && s.hasConditions() {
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

// secretIn names a hidden parameter whose value may be part of n's, or returns "".
func (s *stack) secretIn(n *node) (source string) {
	if n.source != nil {
		n = n.source
	}
	if len(s.hidden) == 0 {
		return ""
	}
	s.Spend(expression.MappingCost)
	parts := append(n.fields(), n.items()...)
	if call, isCall := s.callIn(n); isCall && !call.isEmpty() {
		arguments := call.asList()
		switch name, _ := arguments[0].text(); {
		case call.name == "digest":
			return ""
		case isIf(call):
			parts = arguments[1:]
		case call.name == "get_param" || call.name == "Ref":
			return s.hidden[name]
		case (call.name == "get_attr" || call.name == "Fn::GetAtt") && s.resources[name] != nil:
			return s.secretInAttribute(s.resources[name])
		}
	}
	for _, part := range parts {
		source = cmp.Or(source, s.secretIn(part))
	}
	return source
}

// givenBack names the property that each of these types returns as an attribute.
var givenBack = map[string]string{"OS::Heat::Value": "value", "OS::Heat::SoftwareConfig": "config", "OS::Heat::StructuredConfig": "config", "OS::Heat::CloudConfig": "cloud_config"}

func (s *stack) secretInAttribute(r *resource) string {
	if !r.isSecretKnown && r.schema != nil && givenBack[r.schema.Name] != "" {
		r.isSecretKnown = true // This is set first, so that a cycle ends.
		r.secret = s.secretIn(r.properties.field(givenBack[r.schema.Name]))
	}
	return r.secret
}
