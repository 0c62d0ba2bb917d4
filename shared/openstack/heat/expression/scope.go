package expression

import (
	"slices"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
)

// Stack is what a template can read besides its parameters.
type Stack interface {
	// Reference is get_resource. Attribute is get_attr, whose path is empty for all the attributes.
	Reference(resource string) any
	Attribute(resource string, path []any) any
	File(name string) (content string, found bool)
	// Pseudo returns a parameter that Heat sets, such as OS::stack_id.
	Pseudo(name string) any
	// Facade returns the metadata and policies of the resource in which the stack is nested.
	Facade() any
}

// Scope evaluates expressions in one template.
type Scope struct {
	*Budget
	Stack    Stack
	Template *value.Map
	// Given holds the stack's parameters. It is a mapping, or an Unknown that stands for one.
	Given any
	// Defaults is the environment's parameter_defaults.
	Defaults *value.Map

	version                *Version
	parameters, conditions map[string]any
	// isPassed says that Given holds a resource's properties, none of which is left null.
	isPassed bool
}

// omitted is the result of an `if` with no third argument and a false condition.
type omitted struct{}

// Evaluate returns what Heat makes of v.
func (s *Scope) Evaluate(v any) any { return s.doubtVersion(s.evaluateOrNull(v)) }

// doubtVersion makes a result unknown if the template may have functions that this package lacks.
func (s *Scope) doubtVersion(result any) any {
	if name := s.Version().unknownName; name != "" && result != nil {
		return s.derive("a template version that Tenon does not know", []any{name, result}, nil)
	}
	return result
}

// Output returns the value of one of the template's outputs.
func (s *Scope) Output(name string) any {
	output := Section(s.Template, "outputs").Map(name)
	if condition := Field(output, "condition"); condition != nil {
		return s.choose(s.Condition(condition), Field(output, "value"), nil, s.Evaluate)
	}
	return s.Evaluate(Field(output, "value"))
}

// Version returns the version of the template.
func (s *Scope) Version() *Version {
	if s.version == nil {
		s.version = versionOf(s.Template)
	}
	return s.version
}

func (s *Scope) evaluate(v any) any {
	s.enter()
	defer s.leave()
	name, argument := SplitCall(v)
	switch version := s.Version(); {
	case !version.Reserves(name):
		return s.withoutOmitted(s.Rebuild(v, s.evaluate))
	case slices.Contains(version.removed, name) || !version.IsWellFormed(name, argument):
		return s.invalidCall(name, argument)
	case name == "if" || name == "Fn::If":
		arguments := append(slices.Clip(AsList(argument)), omitted{})
		return s.choose(s.condition(arguments[0]), arguments[1], arguments[2], s.evaluate)
	case slices.Contains(readOneByOne, name):
		return s.call(name, s.Rebuild(argument, s.evaluateOrNull))
	default:
		return s.call(name, s.evaluateOrNull(argument))
	}
}

// readOneByOne lists the functions for which an omitted argument keeps its place, and is null.
var readOneByOne = []string{"list_join", "filter", "contains", "repeat", "yaql"}

// evaluateOrNull is for a value that is in no list or mapping from which it could be omitted.
func (s *Scope) evaluateOrNull(v any) any {
	switch result := s.evaluate(v); {
	case result == omitted{}:
		return nil
	case mayBeOmitted(result):
		return s.derive("if, or else null", result, nil)
	default:
		return result
	}
}

// invalidCall stands for a call that Heat should refuse. If it does not, the call could read anything.
func (s *Scope) invalidCall(name string, argument any) any {
	result := s.derive("an invalid call of "+name, argument, nil)
	result.Drift = Live
	return result
}

func mayBeOmitted(v any) bool {
	unknown, _ := v.(*Unknown)
	return v == omitted{} || unknown != nil && unknown.mayBeOmitted
}

// withoutOmitted removes the omitted items from a list or a mapping that was just made.
func (s *Scope) withoutOmitted(v any) any {
	var isUncertain bool
	isOmitted := func(item any) bool {
		isUncertain = isUncertain || is[*Unknown](item) && mayBeOmitted(item)
		return item == omitted{}
	}
	switch collection := v.(type) {
	case *value.Map:
		collection.DeleteFunc(func(key string) bool { return isOmitted(collection.Get(key)) })
	case []any:
		v = slices.DeleteFunc(collection, isOmitted)
	}
	if isUncertain {
		return s.derive("if", v, nil)
	}
	return v
}

// varyingYaql matches an expression that can give another result for the same data.
var varyingYaql = lazy.Regexp(`\b(now|random|localtz|call)\s*\(`)

// call calls a function whose argument has been evaluated.
func (s *Scope) call(name string, argument any) any {
	switch name {
	case "get_param":
		return s.getParam(AsList(argument))
	case "get_resource", "Ref", "get_attr", "Fn::GetAtt":
		return s.refer(name, AsList(argument))
	case "get_file":
		return s.Apply(name, argument, s.getFile)
	case "resource_facade", "Fn::ResourceFacade":
		result := s.derive(name, []any{argument, s.Stack.Facade()}, nil)
		if argument == "metadata" || argument == "Metadata" { // Heat renews it on a signal, and not in the update that changes it.
			result.Drift = Live
		}
		return result
	case "Fn::GetAZs":
		return &Unknown{Key: name, Why: "the cloud's zones", Drift: Cached}
	case "Fn::FindInMap":
		return s.Apply(name, []any{Section(s.Template, "mappings"), argument}, findInMap)
	case "yaql":
		result := s.derive(name, argument, nil)
		result.Why = name
		if fields, _ := argument.(*value.Map); varyingYaql().MatchString(fields.Text("expression")) {
			result.Drift = Live
		}
		return result
	}
	f := functions{s.Budget, s.Version().date}
	if rearrange := rearrangers[name]; rearrange != nil {
		if result, ok := rearrange(f, argument); ok {
			return result
		}
	}
	return s.Apply(f.label(name), argument, func(known any) (any, bool) { return f.call(name, known) })
}

func (s *Scope) getFile(name any) (any, bool) {
	text, _ := name.(string)
	content, found := s.Stack.File(text)
	return s.reuse(content), found
}

func (s *Scope) refer(function string, arguments []any) any {
	name, isText := first(arguments).(string)
	switch {
	case !isText || !IsKnown(arguments) || slices.ContainsFunc(arguments, isFloat):
		// What the name turns out to mean may be changed by the same update. The index 1.0 gives null,
		// unless Heat has kept the value at the index 1 for another call.
		result := s.derive(function, arguments, nil)
		result.Drift = Live
		return result
	case function == "Ref" && !Section(s.Template, "resources").Has(name):
		return s.reuse(s.Parameter(name))
	case function == "Ref" || function == "get_resource":
		return s.Stack.Reference(name)
	case len(arguments) > 2 && s.Version().date < Juno: // The resource is not given the rest of the path.
		return s.reuse(s.Select(s.Stack.Attribute(name, arguments[1:2]), arguments[2:]))
	default:
		return s.reuse(s.Stack.Attribute(name, arguments[1:]))
	}
}
