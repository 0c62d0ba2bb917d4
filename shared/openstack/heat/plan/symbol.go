package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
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
