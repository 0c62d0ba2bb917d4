package lint

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/registry"
	"tenon/shared/openstack/heat/template"
)

// stack is one use of a template: as the top one, or as the type of one resource.
type stack struct {
	*checker
	scope    expression.Scope
	version  *expression.Version
	registry registry.Registry
	root     *node
	// caller is the resource that uses the template. It is nil for the top one.
	caller *node
	depth  int
	// neededOutputs names the outputs without which the stack above would fail.
	neededOutputs map[string]bool
	// hidden gives, for each parameter that holds a secret, the hidden parameter that it comes from.
	hidden map[string]string

	resources map[string]*resource
	// reading is the resource whose references are being followed, or nil.
	reading *resource
	// inCycle holds the references that were reported as part of a cycle.
	inCycle map[*node]bool
	// conditions has the furthest stage to which each condition has been checked. openConditions are being checked now.
	conditions     map[string]stage
	openConditions []string
	// usedParameters names the parameters that some call reads.
	usedParameters map[string]bool
	// computesParameterName says that a call computes a parameter's name, and so may read any parameter.
	computesParameterName bool
}

func rootOf(file template.File, r reach) *node {
	return &node{v: file.Template, surroundings: surroundings{places: file.Place, reach: r}}
}

func (c *checker) newStack(file template.File, r reach) *stack {
	s := &stack{
		checker: c, root: rootOf(file, r),
		hidden: map[string]string{}, resources: map[string]*resource{}, conditions: map[string]stage{}, usedParameters: map[string]bool{},
		inCycle: map[*node]bool{},
	}
	s.scope = expression.Scope{Budget: c.Budget, Stack: s, Template: file.Template, Defaults: c.givenIn(template.ParameterDefaults)}
	s.version = s.scope.Version()
	return s
}

func (c *checker) topStack() *stack {
	s := c.newStack(c.inputs.Top, whole)
	s.registry = registry.New(c.inputs.Environment.Map(template.Registry))
	given := c.givenIn(template.Parameters).Clone()
	for _, name := range s.section("parameters").mapping().Keys() {
		if kind, _, _ := template.Declaration(s.scope.Template, name); given.Get(name) == nil && !s.hasDefault(s.scope.Template, name) {
			given.Set(name, c.newUnknown(kind == "string"))
		}
	}
	s.scope.Given = given
	return s
}

func (c *checker) givenIn(section string) *value.Map { return c.inputs.Environment.Map(section) }

func (c *checker) hasDefault(declaring *value.Map, parameter string) bool {
	_, fallback, _ := template.Declaration(declaring, parameter)
	return fallback != nil || c.givenIn(template.ParameterDefaults).Get(parameter) != nil
}

// keyword spells a keyword, such as depends_on, as the template's format does.
func (s *stack) keyword(name string) string {
	if s.version.IsCloudFormation() {
		return expression.InCloudFormation(name)
	}
	return name
}

func (s *stack) keywords(names ...string) (spelt []string) {
	for _, name := range names {
		spelt = append(spelt, s.keyword(name))
	}
	return spelt
}

func (s *stack) section(name string) *node { return s.root.field(s.keyword(name)) }

func (s *stack) hasConditions() bool { return s.version.Reserves("if") || s.version.Reserves("Fn::If") }

func (s *stack) check() {
	s.checkVersion()
	s.checkSections()
	s.checkParameters()
	resources := s.defineResources()
	for _, r := range resources {
		s.checkResource(r)
	}
	s.checkOutputs()
	s.checkUnusedConditions()
	s.checkCycles(resources)
	s.checkUnusedParameters()
	for _, r := range resources { // Only now is it known which of their outputs are needed.
		s.checkNested(r)
	}
}

// Reference, Attribute, Pseudo and Facade give what only a real stack can know.
func (s *stack) Reference(name string) any {
	r := s.resources[name]
	return s.newUnknown(r != nil && r.schema != nil) // A template may give any value as its id.
}

func (s *stack) Attribute(string, []any) any { return s.newUnknown(false) }

func (s *stack) Pseudo(name string) any {
	return s.newUnknown(slices.Contains(s.pseudoParameters(), name))
}

func (s *stack) Facade() any { return s.newUnknown(false) }

func (s *stack) File(name string) (string, bool) {
	file, found := s.inputs.Files[name]
	content := file.Content()
	s.Spend(len(content) / 8)
	return content, found
}
