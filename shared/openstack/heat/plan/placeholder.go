package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// placeholder stands for a value that only Heat can know. Two placeholders are equal when their values
// will be.
type placeholder struct {
	name string
	// isReference marks the result of get_resource or get_attr, which Heat's preview gets wrong.
	isReference bool
	// changed says that the value differs after the update. mayChange says that this is not certain
	// either way.
	changed, mayChange bool
}

// contains tells whether v, or any value in it, passes the test.
func contains(v any, test func(any) bool) bool {
	if test(v) {
		return true
	}
	inList, _ := v.([]any)
	inMap, _ := v.(*value.Map)
	return slices.ContainsFunc(inList, func(inner any) bool { return contains(inner, test) }) ||
		slices.ContainsFunc(inMap.Keys(), func(key string) bool { return contains(inMap.Get(key), test) })
}

func containsPlaceholder(v any, test func(placeholder) bool) bool {
	return contains(v, func(part any) bool { p, ok := part.(placeholder); return ok && test(p) })
}

func isReference(p placeholder) bool { return p.isReference }
func mayChange(p placeholder) bool   { return p.mayChange }

// unevaluatedFunctions are compared by their arguments, since equal arguments give equal results.
var unevaluatedFunctions = strings.Fields(`list_join str_replace str_replace_strict str_replace_vstrict str_split map_merge
	map_replace repeat digest yaql filter make_url list_concat list_concat_unique contains if resource_facade`)

// isConcrete tells whether v is plain data, with nothing left for Heat to evaluate.
func isConcrete(v any) bool {
	return !contains(v, func(part any) bool {
		_, isPlaceholder := part.(placeholder)
		return isPlaceholder || isCall(part)
	})
}

// isCall tells whether v is an unevaluated function call, which must not be read as a mapping.
func isCall(v any) bool {
	name, _ := splitCall(v)
	return slices.Contains(unevaluatedFunctions, name) || strings.HasPrefix(name, "Fn::")
}

// unknownPartOf stands for a value that is taken from the given ones in an unknown way. When they
// change it may change, but that is never certain.
func unknownPartOf(values ...any) any {
	return value.MapOf("Fn::Part", append(values, placeholder{mayChange: true}))
}

// splitCall returns the name and argument of v if it has the form of a function call.
func splitCall(v any) (name string, argument any) {
	if m, _ := v.(*value.Map); m.Len() == 1 {
		return m.Keys()[0], m.Get(m.Keys()[0])
	}
	return "", nil
}
