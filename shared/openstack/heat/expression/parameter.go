package expression

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// Parameter returns a parameter's value.
func (s *Scope) Parameter(name string) any {
	if s.parameters == nil {
		s.parameters = map[string]any{}
	}
	if _, known := s.parameters[name]; !known {
		s.parameters[name] = s.findParameter(name)
	}
	return s.parameters[name]
}

func (s *Scope) findParameter(name string) any {
	kind, v, isDeclared := template.Declaration(s.Template, name)
	if fallback := s.Defaults.Get(name); fallback != nil {
		v = fallback
	}
	if !isDeclared && v != nil && strings.Contains(name, "::") { // A default also overrides what Heat sets.
		return s.convert("a parameter of type ", "string", v, asParameter)
	} else if !isDeclared {
		return s.Stack.Pseudo(name)
	}
	given, isMap := s.Given.(*value.Map)
	if !isMap && s.Given != nil {
		return s.derive("parameter", []any{name, kind, s.Given, v}, nil)
	}
	if unknown, _ := given.Get(name).(*Unknown); unknown != nil && !unknown.IsText && !s.isPassed && v != nil {
		v = s.Apply("a parameter that may be null", []any{unknown, v}, firstNotNull)
	} else if given.Get(name) != nil {
		v = given.Get(name)
	}
	if kind == "json" || kind == "comma_delimited_list" {
		text, _ := v.(string)
		s.Spend(ReadingCost * len(text))
	}
	return s.convert("a parameter of type ", kind, v, asParameter)
}

func firstNotNull(list any) (any, bool) { return cmp.Or(AsList(list)...), true }

func (s *Scope) typeOf(parameter string) string {
	kind, _, _ := template.Declaration(s.Template, parameter)
	return kind
}

// allParameters is for the key of an Unknown that could depend on any of them.
func (s *Scope) allParameters() any {
	all := value.MapOf()
	for _, name := range Section(s.Template, "parameters").Keys() {
		all.Set(name, s.Parameter(name))
	}
	return s.reuse(all)
}

// convert gives a value a parameter's type. A value that already has it keeps its Unknowns.
func (s *Scope) convert(what, kind string, v any, to func(kind string, v any) (any, bool)) any {
	switch v := v.(type) {
	case *Unknown:
		if kind == "string" && v.IsText {
			return v
		}
	case *value.Map:
		if kind == "json" {
			return v
		}
	case []any:
		if kind == "json" {
			return v
		}
		if kind == "comma_delimited_list" && holdsOnlyPlainWords(v) {
			return v
		}
	}
	return s.Apply(what+kind, v, func(known any) (any, bool) { return to(kind, known) })
}

// holdsOnlyPlainWords tells whether a list stays the same when it is joined with commas and split again.
func holdsOnlyPlainWords(list []any) bool {
	for _, item := range list {
		unknown, _ := item.(*Unknown)
		if text, _ := item.(string); (text == "" || strings.Contains(text, ",")) && (unknown == nil || !unknown.IsNew) {
			return false
		}
	}
	return true
}

func asParameter(kind string, v any) (any, bool) {
	converted := template.Typed(kind, v)
	switch kind {
	case "string":
		return converted, is[string](converted)
	case "number":
		return converted, is[value.Number](converted)
	case "boolean":
		return converted, is[bool](converted)
	case "comma_delimited_list":
		list, isList := converted.([]any)
		return converted, isList && len(value.Only[string](list)) == len(list)
	default:
		return converted, v != nil
	}
}

// Pass turns the properties of a resource that is a template into that template's parameters.
func (s *Scope) Pass(properties any) {
	s.isPassed = true
	given, isMap := properties.(*value.Map)
	if s.Given = properties; !isMap {
		return
	}
	passed := value.MapOf()
	for name, v := range given.All() {
		passed.Set(name, s.convert("a property of type ", s.typeOf(name), v, asProperty))
	}
	if s.Given = passed; slices.ContainsFunc(template.EnvironmentSections, passed.Has) {
		s.Given = s.derive("properties that Heat takes for an environment", passed, nil)
	}
}

// emptyValues holds what a null property becomes. It never means the parameter's default.
var emptyValues = map[string]any{"string": "", "number": value.Int(0), "boolean": false, "json": "{}", "comma_delimited_list": ""}

func asProperty(kind string, v any) (any, bool) {
	if v == nil {
		return emptyValues[kind], true
	}
	list, isList := v.([]any)
	if !isList || kind != "comma_delimited_list" {
		return v, true
	}
	items, ok := texts(list)
	return strings.Join(items, ","), ok
}

// getParam gives "" for a path that does not exist.
func (s *Scope) getParam(arguments []any) any {
	name, isText := first(arguments).(string)
	if !isText {
		return s.derive("get_param", []any{arguments, s.allParameters()}, nil)
	}
	return s.reuse(s.follow("get_param", s.Parameter(name), arguments[1:], ""))
}

// Select follows the path of a get_attr into an attribute. It gives nil for a path that does not exist.
func (b *Budget) Select(attribute any, path []any) any {
	return b.follow("get_attr", attribute, path, nil)
}

func (b *Budget) follow(function string, v any, path []any, missing any) any {
	for i, key := range path {
		if is[*Unknown](v) || !IsKnown(key) {
			return b.derive(function, []any{v, path[i:]}, func(now any) any {
				if pair := now.([]any); !is[*Unknown](pair[0]) && IsKnown(pair[1]) {
					return b.follow(function, pair[0], pair[1].([]any), missing)
				}
				return b.derive(function, now, nil)
			})
		}
		// Only get_param takes an index that is written as text.
		if text, isText := key.(string); isText && function == "get_param" && !is[*value.Map](v) {
			if strings.ContainsFunc(text, isOtherDigit) {
				return b.derive(function, []any{v, path[i:]}, nil)
			}
			key, _ = value.ParseNumber(text)
		}
		if text, isText := v.(string); isText {
			b.Spend(ValueCost * len(text))
		}
		var found bool
		if v, found = item(v, key); !found {
			return missing
		}
	}
	return v
}

// isOtherDigit matches the digits of other scripts, which Python reads as numbers too.
func isOtherDigit(character rune) bool {
	return character > unicode.MaxASCII && unicode.IsDigit(character)
}

// item is Python's collection[key].
func item(collection, key any) (_ any, found bool) {
	if mapping, isMap := collection.(*value.Map); isMap {
		name, isText := key.(string)
		return mapping.Get(name), isText && mapping.Has(name)
	}
	list, _ := collection.([]any)
	if text, isText := collection.(string); isText {
		list = value.ListOf(strings.Split(text, ""))
	}
	if truth, isBool := key.(bool); isBool {
		key = value.Number(asNumber(truth).RatString())
	}
	number, _ := key.(value.Number)
	index, err := strconv.Atoi(string(number))
	if index < 0 {
		index += len(list)
	}
	if err != nil || index < 0 || index >= len(list) {
		return nil, false
	}
	return list[index], true
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}
