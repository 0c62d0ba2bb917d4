package lint

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// resourceSettings lists what the registry may say of a resource, besides its type.
var resourceSettings = map[string][]string{
	"hooks":              {"pre-create", "pre-update", "pre-delete", "post-create", "post-update", "post-delete"},
	"restricted_actions": {"update", "replace"},
}

func (s *stack) environment() *node {
	return &node{v: s.inputs.Environment, surroundings: surroundings{places: s.inputs.EnvironmentPlace, reach: s.root.reach}}
}

// checkEnvironment is for the top stack. The values of parameters are checked with their declarations.
func (s *stack) checkEnvironment() {
	declared := s.section("parameters").mapping()
	for _, given := range s.environment().field(template.Parameters).fields() {
		if !declared.Has(given.name) {
			s.reportKey(given, unknownParameter, "%s", s.describeUnknown(given, "parameter", given.name, declared.Keys()))
		}
	}
	for _, place := range s.inputs.EmptySections() {
		s.reportAt(place.Key, s.root.asAdvice(), badStructure, "", "this section is empty; Tenon's tasks leave it out, but the openstack client fails on it")
	}
	s.checkResourceSettings(s.environment().field(template.Registry).field("resources"))
}

// checkDefaultsAreDeclared reports only what looks like a typo, since an environment may serve other stacks too.
// It may search for many names, so it runs last.
func (s *stack) checkDefaultsAreDeclared() {
	declared := value.MapOf()
	for _, t := range s.inputs.Templates() {
		declared.Update(expression.Section(t, "parameters"))
	}
	defaults := s.environment().field(template.ParameterDefaults).asAdvice()
	unset := slices.DeleteFunc(slices.Sorted(slices.Values(declared.Keys())), defaults.mapping().Has)
	for _, given := range defaults.fields() {
		if declared.Has(given.name) {
			continue
		}
		if near := s.near(given.name, unset); near != "" {
			s.reportKey(given, unknownParameter, "no template declares this parameter; did you mean %q?", near)
		}
	}
}

func (s *stack) checkResourceSettings(n *node) {
	for _, field := range n.fields() {
		choices := resourceSettings[field.name]
		if choices == nil || field.v == nil {
			s.checkResourceSettings(field)
			continue
		}
		for _, item := range field.asList() {
			if name, _ := item.text(); !slices.Contains(choices, name) {
				s.report(item, badStructure, name, "%s", s.describeUnknown(item, "item of "+field.name, name, choices))
			}
		}
	}
}
