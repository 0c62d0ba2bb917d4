package lint

import (
	"cmp"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// propertyTypes gives the type that each type of parameter has as a property.
var propertyTypes = map[string]string{"string": "string", "number": "number", "boolean": "boolean", "comma_delimited_list": "list", "json": "map"}

var (
	parameterTypes              = []string{"string", "number", "boolean", "comma_delimited_list", "json"}
	parameterKeys               = []string{"type", "description", "default", "schema", "constraints", "hidden", "label", "immutable"}
	cloudFormationParameterKeys = []string{
		"Type", "Default", "NoEcho", "AllowedValues", "AllowedPattern", "MaxLength", "MinLength", "MaxValue", "MinValue",
		"Description", "ConstraintDescription", "Label",
	}
)

func (s *stack) pseudoParameters() []string {
	if s.version.IsCloudFormation() {
		return []string{"AWS::StackId", "AWS::StackName", "AWS::Region"}
	}
	return []string{"OS::stack_id", "OS::stack_name", "OS::project_id"}
}

func (s *stack) checkParameters() {
	for _, declaration := range s.section("parameters").fields() {
		s.Spend(expression.MappingCost)
		if s.checkDeclaration(declaration) {
			s.checkParameterValues(declaration)
		}
		if template.IsHidden(s.scope.Template, declaration.name) {
			s.hidden[declaration.name] = declaration.name
		}
	}
	s.checkParameterGroups()
}

// checkDeclaration tells whether the parameter has a type that Heat knows.
func (s *stack) checkDeclaration(declaration *node) bool {
	if !s.expect(declaration, badStructure, "the declaration of parameter "+declaration.name, aMapping) {
		return false
	}
	if s.version.IsCloudFormation() {
		s.checkKeys(declaration, badStructure, "key of a parameter", cloudFormationParameterKeys)
	} else {
		s.checkKeysSince(declaration, "key of a parameter", slices.Clip(parameterKeys), "tags", s.version.IsAtLeast(expression.Queens), expression.Queens)
	}
	if tags := declaration.field("tags"); !tags.isAbsent {
		s.expect(tags, badStructure, tags.name, aList)
	}
	kind, known := declaration.field(s.keyword("type")), s.keywords(parameterTypes...)
	switch name, _ := kind.text(); {
	case kind.isAbsent:
		s.reportKey(declaration, badStructure, "parameter %s has no %s", declaration.name, kind.name)
	case !slices.Contains(known, name):
		s.report(kind, badStructure, name, "%s", s.describeUnknown(kind, "parameter type", name, known))
	default:
		s.checkConstraintList(declaration.field("constraints"))
		return true
	}
	return false
}

// checkParameterValues checks the default, and the value that the environment gives.
func (s *stack) checkParameterValues(declaration *node) {
	name, environment := declaration.name, s.environment()
	kind, _, _ := template.Declaration(s.scope.Template, name)
	s.checkConstraintsApply(declaration.field("constraints"), propertyTypes[kind])
	constraints := constraintsOf(declaration.mapping())
	given, _ := s.scope.Given.(*value.Map)
	isOverridden := given.Get(name) != nil
	if own := environment.field(template.Parameters).field(name); s.caller == nil && own.v != nil {
		s.checkParameterValue(own, kind, constraints)
	}
	shared := environment.field(template.ParameterDefaults).field(name)
	if shared.v != nil && !isOverridden {
		s.checkParameterValue(shared, kind, constraints)
		isOverridden = true
	}
	fallback := declaration.field(s.keyword("default"))
	if s.caller != nil && shared.v != nil { // In a nested template, Heat replaces the default before it checks it.
		fallback = fallback.within(inUnusedDefault)
	} else if isOverridden { // Heat holds even an unused default to the constraints, but for the custom ones.
		if constraints = withoutCustom(constraints); len(constraints) == 0 || kind == "json" {
			fallback = fallback.within(inUnusedDefault)
		}
	}
	if fallback.v != nil {
		s.checkParameterValue(fallback, kind, constraints)
	}
}

// needsText is true for the constraints that Heat applies before it converts a value to text.
func needsText(constraint *value.Map) bool {
	return constraint.Has("allowed_pattern") || constraint.Has("length")
}

func withoutCustom(constraints []*value.Map) []*value.Map {
	return slices.DeleteFunc(slices.Clone(constraints), func(constraint *value.Map) bool { return constraint.Has("custom_constraint") })
}

func (s *stack) checkParameterValue(n *node, kind string, constraints []*value.Map) {
	subject, what := n.name, "parameter "+n.name
	if n.name == s.keyword("default") && n.parent.parent.name == s.keyword("parameters") {
		subject, what = n.parent.name, "the default of parameter "+n.parent.name
	}
	typed := n.holding(template.Typed(kind, n.v))
	text, _ := n.text()
	switch {
	case kind == "string" && (n.kind() == aNumber || n.kind() == aBoolean) && slices.ContainsFunc(constraints, needsText):
		s.report(n, wrongType, subject, "%s must be text for its constraints, but is %s; put it in quotes", what, n.kind())
	case kind == "string" && (n.kind() == aList || n.kind() == aMapping):
		s.report(n.asAdvice(), wrongType, subject, "%s is %s, which Heat turns into text in Python's notation", what, n.kind())
	case kind == "number" && typed.kind() != aNumber && typed.kind() != aBoolean:
		s.report(n, wrongType, subject, "%s is not a number", what)
	case kind == "boolean" && typed.kind() != aBoolean:
		s.report(n, wrongType, subject, "%s is not a boolean, such as true or false", what)
	case kind == "json" && text != "" && !isJSON(text):
		s.report(n, wrongType, subject, "%s is text that is not valid JSON", what)
	case kind == "comma_delimited_list" && typed.kind() != aList:
		s.report(n, wrongType, subject, "%s must be a list or text, but is %s", what, n.kind())
	default:
		s.checkConstraints(typed, what, propertyTypes[kind], constraints)
	}
}

// asProperties returns the properties that a template takes as a resource's type. They have no defaults, since
// null does not mean a parameter's default.
func (c *checker) asProperties(nested *value.Map) map[string]schema.Property {
	properties, declarations := map[string]schema.Property{}, expression.Section(nested, "parameters")
	for _, name := range declarations.Keys() {
		kind, _, _ := template.Declaration(nested, name)
		properties[name] = schema.Property{
			Type: cmp.Or(propertyTypes[kind], "any"), IsRequired: declarations.Map(name) != nil && !c.hasDefault(nested, name),
			Constraints: constraintsOf(declarations.Map(name)),
		}
	}
	return properties
}

func (s *stack) checkParameterGroups() {
	groups, declared := s.root.field("parameter_groups"), s.section("parameters").mapping()
	if groups.isEmpty() || !s.expect(groups, badStructure, groups.name, aList) {
		return
	}
	isGrouped := map[string]bool{}
	for _, group := range groups.items() {
		members := group.field("parameters")
		s.checkKeysIf(members.isAbsent, group, badStructure, "key of a parameter group", []string{"label", "description", "parameters"})
		if !s.expect(group, badStructure, "a parameter group", aMapping) || !s.expect(members, badStructure, "the parameters of a group", aList) {
			continue
		}
		for _, member := range members.items() {
			name, _ := value.ScalarText(member.v)
			if isGrouped[name] {
				s.report(member, badStructure, name, "parameter %s is already in a group", name)
			} else if !declared.Has(name) && !slices.Contains(s.pseudoParameters(), name) {
				s.report(member, unknownParameter, name, "%s", s.describeUnknown(member, "parameter", name, declared.Keys()))
			}
			isGrouped[name] = true
		}
	}
}

func (s *stack) checkUnusedParameters() {
	for _, declaration := range s.section("parameters").fields() {
		if !s.usedParameters[declaration.name] && !s.computesParameterName {
			s.reportKey(declaration.asAdvice(), unusedParameter, "nothing uses parameter %s", declaration.name)
		}
	}
}
