package plan

import (
	"cmp"
	"strconv"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// side is one stack under the stored inputs, or under the wanted ones.
type side struct {
	frame  *frame
	inputs *template.Inputs
	// template is nil if the stack does not exist on this side.
	template *value.Map
	registry registry
	// given is the parameters that its parent, or the user, passes.
	given *value.Map
	// parameters keeps the values that have been worked out, since many resources may read a large one.
	parameters map[string]any
}

// part reads a section or a field under HOT's name for it or CloudFormation's.
func part(m *value.Map, name string) any {
	if m.Has(name) {
		return m.Get(name)
	}
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return m.Get(strings.Join(words, ""))
}

func section(m *value.Map, name string) *value.Map {
	inner, _ := part(m, name).(*value.Map)
	return inner
}

func asList(v any) []any {
	if list, ok := v.([]any); ok {
		return list
	}
	return []any{v}
}

// evaluate resolves parameters, files, conditions and references, and leaves other functions standing.
func (s *side) evaluate(v any) any {
	budget := s.frame.budget
	budget.enter()
	defer budget.leave()
	name, argument := call(v)
	if name == "Ref" {
		if name = "get_param"; section(s.template, "resources").Has(text(argument)) {
			name = "get_resource"
		}
	}
	arguments := asList(argument)
	switch {
	case len(arguments) == 0:
	case name == "get_param":
		path := s.evaluate(arguments).([]any)
		if !isConcrete(path[0]) { // It could name any of them.
			return budget.share(opaque(path, budget.rebuild(value.ListOf(section(s.template, "parameters").Keys()), func(name any) any {
				return s.parameter(text(name))
			})))
		}
		return budget.share(index(s.parameter(text(path[0])), path[1:]))
	case name == "get_resource":
		return s.frame.reference(s, text(s.evaluate(argument)), nil)
	case name == "get_attr" || name == "Fn::GetAtt":
		path := s.evaluate(arguments).([]any)
		return s.frame.reference(s, text(path[0]), path[1:])
	case name == "get_file":
		file := s.inputs.Files[text(argument)]
		content := file.Content()
		budget.spend(len(content) - len(file.Text)) // Only a template is written out anew.
		return budget.share(content)
	case (name == "if" || name == "Fn::If") && len(arguments) > 1:
		return s.choose(arguments)
	case name == "map_merge":
		return s.merge(s.evaluate(argument))
	case name == "Fn::FindInMap":
		return budget.share(index(section(s.template, "mappings"), s.evaluate(arguments).([]any)))
	case name == "resource_facade" || name == "Fn::ResourceFacade":
		return value.MapOf(name, budget.share(s.frame.facade(s)))
	}
	return budget.rebuild(v, s.evaluate)
}

// merge works map_merge out if it can, since groups' members are often defined with it.
func (s *side) merge(argument any) any {
	merged := value.MapOf()
	for _, operand := range asList(argument) {
		mapping, isMap := operand.(*value.Map)
		if !isMap || isCall(mapping) {
			return value.MapOf("map_merge", argument)
		}
		s.frame.budget.spend(valueCost * mapping.Len())
		merged.Update(mapping)
	}
	return merged
}

func text(v any) string {
	t, _ := value.ScalarText(v)
	return t
}

func (s *side) parameter(name string) any {
	if s.parameters == nil {
		s.parameters = map[string]any{}
	}
	if _, known := s.parameters[name]; !known {
		s.parameters[name] = s.workOutParameter(name)
	}
	return s.parameters[name]
}

func (s *side) workOutParameter(name string) any {
	kind, v, declared := template.Declaration(s.template, name)
	if !declared {
		return symbol{of: name} // One of Heat's own, such as OS::stack_id.
	}
	if isCall(s.given) {
		return opaque(name, s.given, v, s.inputs.Environment.Map(template.ParameterDefaults).Get(name))
	}
	for _, source := range []*value.Map{s.inputs.Environment.Map(template.ParameterDefaults), s.given} {
		if source.Get(name) != nil {
			v = source.Get(name)
		}
	}
	if unseen, isUnseen := v.(template.Unseen); isUnseen {
		return symbol{of: "old " + name, doubtful: !unseen.Differs}
	} else if v == mask.Stars {
		return symbol{of: "hidden " + name}
	} else if !isConcrete(s.frame.budget.share(v)) {
		return v
	}
	if kind == "json" || kind == "comma_delimited_list" {
		s.frame.budget.spend(readingCost * len(text(v)))
	}
	return template.Typed(kind, v)
}

// index follows a path into v as far as it is known. Heat gives "" for a path that leads nowhere.
func index(v any, path []any) any {
	for i, key := range path {
		if isCall(v) || !isConcrete(key) {
			return opaque(path[i:], v)
		}
		switch inner := v.(type) {
		case *value.Map:
			v = cmp.Or[any](inner.Get(text(key)), "")
		case []any:
			at, err := strconv.Atoi(text(key))
			if at < 0 {
				at += len(inner)
			}
			if v = ""; err == nil && at >= 0 && at < len(inner) {
				v = inner[at]
			}
		default:
			return opaque(path[i:], v)
		}
	}
	return v
}
