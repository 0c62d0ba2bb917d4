package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
)

// walk checks every call in a value.
func (s *stack) walk(n *node) {
	s.Spend(expression.MappingCost)
	call, isCall := s.callIn(n)
	if !isCall {
		s.reportFalseCall(n.asAdvice())
		for _, part := range append(n.fields(), n.items()...) {
			s.walk(part)
		}
		return
	}
	if !s.checkCall(call) || !isIf(call) {
		s.walk(call)
		return
	}
	condition := call.items()[0].checkedWhen(parsed) // Heat chooses the branch while it parses.
	for _, branch := range branches(call, s.useCondition(condition)) {
		s.walk(branch)
	}
}

func (s *stack) checkParameterName(n *node) {
	name, isText := n.text()
	if !isText {
		s.computesParameterName = true
		return
	}
	s.usedParameters[name] = true
	if declared := s.section("parameters").mapping(); !declared.Has(name) && !slices.Contains(s.pseudoParameters(), name) {
		known := declared.Keys()
		if strings.Contains(name, "::") {
			known = s.pseudoParameters()
		}
		message := s.describeUnknown(n, "parameter", name, known)
		if s.resources[name] != nil {
			message = name + " is a resource, not a parameter; use get_resource"
		}
		s.report(n, unknownParameter, name, "%s", message)
	}
}

// findResource returns the resource that a reference names, or nil. Heat meets a wrong name at the given stage.
func (s *stack) findResource(n *node, when stage) *resource {
	name, isText := n.text()
	r := s.resources[name]
	switch {
	case !isText:
	case r == nil && s.section("parameters").mapping().Has(name):
		s.report(n.checkedWhen(when), unknownResource, name, "%s is a parameter, not a resource", name)
	case r == nil:
		s.report(n.checkedWhen(when), unknownResource, name, "%s", s.describeUnknown(n, "resource", name, s.section("resources").mapping().Keys()))
	case s.reading != nil && !n.reach.isOff:
		s.reading.needs = append(s.reading.needs, n.checkedWhen(linked))
	}
	return r
}

// useResource is findResource for a call, which unlike depends_on needs the resource to exist.
func (s *stack) useResource(n *node, when stage) *resource {
	r := s.findResource(n, when)
	if r != nil && r.isEnabled == false && n.reach.stage >= linked {
		s.report(n.checkedWhen(when), unknownResource, r.name, "the condition of resource %s is false with these parameters; refer to it only under the same condition", r.name)
	}
	return r
}

// resourceNamedBy returns nil unless n, which may be nil, is a get_resource of a resource that exists.
func (s *stack) resourceNamedBy(n *node) *resource {
	if n == nil || n.mapping().Len() != 1 {
		return nil
	}
	return s.resources[n.mapping().Text("get_resource")]
}

func (s *stack) checkGetResource(name *node) {
	if s.reading != nil {
		s.useResource(name, linked)
	} else {
		s.useResource(name, evaluated)
	}
}
