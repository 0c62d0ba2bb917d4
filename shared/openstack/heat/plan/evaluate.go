package plan

import (
	"cmp"
	"strconv"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// side is one stack under the stored inputs, or under the wanted ones.
type side struct {
	stack  *stackNode
	inputs *template.Inputs
	// template is nil if the stack does not exist on this side.
	template *value.Map
	registry registry
	// given holds the parameters that the parent resource, or the user, passes.
	given *value.Map
	// parameters caches evaluated parameters, since many resources may read a large one.
	parameters map[string]any
}

// evaluate resolves parameters, files, conditions and references. Of other functions, it evaluates
// only the arguments.
func (s *side) evaluate(v any) any {
	budget := s.stack.budget
	budget.enter()
	defer budget.leave()
	name, argument := splitCall(v)
	if name == "Ref" {
		name = "get_param"
		if section(s.template, "resources").Has(text(argument)) {
			name = "get_resource"
		}
	}
	arguments := asList(argument)
	switch {
	case len(arguments) == 0:
	case name == "get_param":
		path := s.evaluate(arguments).([]any)
		if !isConcrete(path[0]) { // The name is computed, so it could be any parameter.
			return budget.reuse(unknownPartOf(path, budget.rebuild(value.ListOf(section(s.template, "parameters").Keys()), func(name any) any {
				return s.parameter(text(name))
			})))
		}
		return budget.reuse(index(s.parameter(text(path[0])), path[1:]))
	case name == "get_resource":
		return s.stack.reference(s, text(s.evaluate(argument)), nil)
	case name == "get_attr" || name == "Fn::GetAtt":
		path := s.evaluate(arguments).([]any)
		return s.stack.reference(s, text(path[0]), path[1:])
	case name == "get_file":
		file := s.inputs.Files[text(argument)]
		content := file.Content()
		budget.spend(len(content) - len(file.Text)) // Only a template costs memory, as it is encoded anew.
		return budget.reuse(content)
	case (name == "if" || name == "Fn::If") && len(arguments) > 1:
		return s.evaluateIf(arguments)
	case name == "map_merge":
		return s.mapMerge(s.evaluate(argument))
	case name == "Fn::FindInMap":
		return budget.reuse(index(section(s.template, "mappings"), s.evaluate(arguments).([]any)))
	case name == "resource_facade" || name == "Fn::ResourceFacade":
		return value.MapOf(name, budget.reuse(s.stack.facade(s)))
	}
	return budget.rebuild(v, s.evaluate)
}

// mapMerge evaluates map_merge if it can, since a group's members are often defined with it.
func (s *side) mapMerge(argument any) any {
	merged := value.MapOf()
	for _, operand := range asList(argument) {
		mapping, isMap := operand.(*value.Map)
		if !isMap || isCall(mapping) {
			return value.MapOf("map_merge", argument)
		}
		s.stack.budget.spend(valueCost * mapping.Len())
		merged.Update(mapping)
	}
	return merged
}

func (s *side) parameter(name string) any {
	if s.parameters == nil {
		s.parameters = map[string]any{}
	}
	if _, known := s.parameters[name]; !known {
		s.parameters[name] = s.evaluateParameter(name)
	}
	return s.parameters[name]
}

func (s *side) evaluateParameter(name string) any {
	kind, v, declared := template.Declaration(s.template, name)
	if !declared {
		return placeholder{name: name} // A pseudo parameter, such as OS::stack_id.
	}
	if isCall(s.given) {
		return unknownPartOf(name, s.given, v, s.inputs.Environment.Map(template.ParameterDefaults).Get(name))
	}
	for _, source := range []*value.Map{s.inputs.Environment.Map(template.ParameterDefaults), s.given} {
		if source.Get(name) != nil {
			v = source.Get(name)
		}
	}
	if unseen, isUnseen := v.(template.Unseen); isUnseen {
		return placeholder{name: "old " + name, mayChange: !unseen.Differs}
	} else if v == mask.Stars {
		return placeholder{name: "hidden " + name}
	} else if !isConcrete(s.stack.budget.reuse(v)) {
		return v
	}
	if kind == "json" || kind == "comma_delimited_list" {
		s.stack.budget.spend(readingCost * len(text(v)))
	}
	return template.Typed(kind, v)
}

// index follows a path into v as far as v is known. Heat gives "" for a path that does not exist.
func index(v any, path []any) any {
	for i, key := range path {
		if isCall(v) || !isConcrete(key) {
			return unknownPartOf(path[i:], v)
		}
		switch inner := v.(type) {
		case *value.Map:
			v = cmp.Or[any](inner.Get(text(key)), "")
		case []any:
			at, err := strconv.Atoi(text(key))
			if at < 0 {
				at += len(inner)
			}
			v = ""
			if err == nil && at >= 0 && at < len(inner) {
				v = inner[at]
			}
		default:
			return unknownPartOf(path[i:], v)
		}
	}
	return v
}
