package lint

import (
	"cmp"

	"tenon/shared/openstack/heat/expression"
)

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
