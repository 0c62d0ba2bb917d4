package forecast

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/hot"
	"tenon/shared/mask"
	"tenon/shared/value"
)

// symbol stands in a value for what only Heat can know. Two are equal when they will be.
type symbol struct {
	of string
	// isReference marks the result of get_resource or get_attr, which Heat's preview gets wrong.
	isReference bool
	// changed and doubtful say that it will, or may, differ from what it was.
	changed, doubtful bool
}

// holds tells whether any part of v satisfies test.
func holds(v any, test func(any) bool) bool {
	if test(v) {
		return true
	}
	inList, _ := v.([]any)
	inMap, _ := v.(*value.Map)
	return slices.ContainsFunc(inList, func(inner any) bool { return holds(inner, test) }) ||
		slices.ContainsFunc(inMap.Keys(), func(key string) bool { return holds(inMap.Get(key), test) })
}

func holdsSymbol(v any, test func(symbol) bool) bool {
	return holds(v, func(part any) bool { s, ok := part.(symbol); return ok && test(s) })
}

func isReference(s symbol) bool { return s.isReference }
func isDoubtful(s symbol) bool  { return s.doubtful }

// functions are the ones that are left unevaluated: equal arguments give equal results.
var functions = strings.Fields(`list_join str_replace str_replace_strict str_replace_vstrict str_split map_merge
	map_replace repeat digest yaql filter make_url list_concat list_concat_unique contains if resource_facade`)

// isConcrete tells whether v is plain data, with nothing left for Heat to work out.
func isConcrete(v any) bool {
	return !holds(v, func(part any) bool {
		_, isSymbol := part.(symbol)
		return isSymbol || isCall(part)
	})
}

// isCall tells whether v is a function's call that was left standing, and so must not be read as a mapping.
func isCall(v any) bool {
	name, _ := call(v)
	return slices.Contains(functions, name) || strings.HasPrefix(name, "Fn::")
}

// opaque stands for an unknown part of some values. It differs when they do, but never for certain.
func opaque(values ...any) any {
	return value.MapOf("Fn::Part", append(values, symbol{doubtful: true}))
}

// call takes v apart if it has the form of a function's call.
func call(v any) (name string, argument any) {
	if m, _ := v.(*value.Map); m.Len() == 1 {
		return m.Keys()[0], m.Get(m.Keys()[0])
	}
	return "", nil
}

// side is one stack under the stored inputs, or under the wanted ones.
type side struct {
	frame  *frame
	inputs *hot.Inputs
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
			return opaque(path, value.Rebuild(value.ListOf(section(s.template, "parameters").Keys()), func(name any) any {
				return s.parameter(text(name))
			}))
		}
		return index(s.parameter(text(path[0])), path[1:])
	case name == "get_resource":
		return s.frame.reference(s, text(s.evaluate(argument)), nil)
	case name == "get_attr" || name == "Fn::GetAtt":
		path := s.evaluate(arguments).([]any)
		return s.frame.reference(s, text(path[0]), path[1:])
	case name == "get_file":
		return s.inputs.Files[text(argument)].Content()
	case (name == "if" || name == "Fn::If") && len(arguments) > 1:
		return s.choose(arguments)
	case name == "map_merge":
		return merge(s.evaluate(argument))
	case name == "Fn::FindInMap":
		return index(section(s.template, "mappings"), s.evaluate(arguments).([]any))
	case name == "resource_facade" || name == "Fn::ResourceFacade":
		return value.MapOf(name, s.frame.facade(s))
	}
	return value.Rebuild(v, s.evaluate)
}

// merge works map_merge out if it can, since groups' members are often defined with it.
func merge(argument any) any {
	merged := value.MapOf()
	for _, operand := range asList(argument) {
		mapping, isMap := operand.(*value.Map)
		if !isMap || isCall(mapping) {
			return value.MapOf("map_merge", argument)
		}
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
	kind, v, declared := hot.Declaration(s.template, name)
	if !declared {
		return symbol{of: name} // One of Heat's own, such as OS::stack_id.
	}
	if isCall(s.given) {
		return opaque(name, s.given, v, s.inputs.Environment.Map(hot.ParameterDefaults).Get(name))
	}
	for _, source := range []*value.Map{s.inputs.Environment.Map(hot.ParameterDefaults), s.given} {
		if source.Get(name) != nil {
			v = source.Get(name)
		}
	}
	if unseen, isUnseen := v.(hot.Unseen); isUnseen {
		return symbol{of: "old " + name, doubtful: !unseen.Differs}
	} else if v == mask.Stars {
		return symbol{of: "hidden " + name}
	} else if !isConcrete(v) {
		return v
	}
	return hot.Typed(kind, v)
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

func (s *side) choose(arguments []any) any {
	branches := append(slices.Clone(arguments[1:]), nil)
	switch truth := s.condition(arguments[0], 0); truth {
	case true:
		return s.evaluate(branches[0])
	case false:
		return s.evaluate(branches[1])
	default:
		return value.MapOf("if", []any{truth, s.evaluate(branches[0]), s.evaluate(branches[1])})
	}
}

// condition returns true, false, or what remains of a condition that only Heat can decide.
func (s *side) condition(v any, depth int) any {
	if name, isNamed := v.(string); isNamed && depth < value.MaxDepth {
		return s.condition(section(s.template, "conditions").Get(name), depth+1)
	}
	name, argument := call(v)
	switch name = strings.ToLower(strings.TrimPrefix(name, "Fn::")); name {
	case "not", "and", "or":
		operands := value.Rebuild(asList(argument), func(operand any) any { return s.condition(operand, depth+1) }).([]any)
		return logic(name, operands)
	case "equals":
		// Python takes 1, 1.0 and true for equal, so only values of one kind are compared here.
		if pair := asList(s.evaluate(argument)); len(pair) == 2 && isConcrete(pair) && comparableKinds(pair[0], pair[1]) {
			return value.Equal(pair[0], pair[1])
		}
	}
	return s.evaluate(v)
}

func comparableKinds(a, b any) bool {
	_, aIsText := a.(string)
	_, bIsText := b.(string)
	return aIsText || bIsText || value.Kind(a) == value.Kind(b) && strings.Contains(text(a), ".") == strings.Contains(text(b), ".")
}

func logic(operator string, operands []any) any {
	is := func(truth bool) func(any) bool {
		return func(v any) bool { known, ok := v.(bool); return ok && known == truth }
	}
	decisive := operator == "or"
	switch {
	case operator == "not" && slices.ContainsFunc(operands, is(true)):
		return false
	case operator == "not" && slices.ContainsFunc(operands, is(false)):
		return true
	case operator != "not" && slices.ContainsFunc(operands, is(decisive)):
		return decisive
	case operator != "not" && len(slices.DeleteFunc(slices.Clone(operands), is(!decisive))) == 0:
		return !decisive
	default:
		return value.MapOf("Fn::"+operator, operands)
	}
}
