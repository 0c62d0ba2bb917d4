package value

import (
	"cmp"
	"slices"
)

// Equal tells whether two values are the same. The order of keys does not count; 1 and 1.0 differ,
// as they do once they become text.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case *Map:
		b, ok := b.(*Map)
		if !ok || a.Len() != b.Len() {
			return false
		}
		for key, v := range a.All() {
			if !b.Has(key) || !Equal(v, b.Get(key)) {
				return false
			}
		}
		return true
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	default:
		return a == b
	}
}

// Sorted returns v with the keys of every mapping in order, so that equal values encode alike.
func Sorted(v any) any {
	m, ok := v.(*Map)
	if !ok {
		return Rebuild(v, Sorted)
	}
	sorted := MapOf()
	for _, key := range slices.Sorted(slices.Values(m.Keys())) {
		sorted.Set(key, Sorted(m.Get(key)))
	}
	return sorted
}

// Rebuild copies a list or mapping with f applied to each value in it, and returns a scalar as it is.
func Rebuild(v any, f func(any) any) any {
	switch v := v.(type) {
	case *Map:
		rebuilt := MapOf()
		for key, inner := range v.All() {
			rebuilt.Set(key, f(inner))
		}
		return rebuilt
	case []any:
		rebuilt := make([]any, len(v))
		for i, inner := range v {
			rebuilt[i] = f(inner)
		}
		return rebuilt
	default:
		return v
	}
}

// Differing cuts two values down to the entries in which they differ.
func Differing(a, b any) (any, any) {
	mapA, okA := a.(*Map)
	mapB, okB := b.(*Map)
	if !okA || !okB {
		return a, b
	}
	onlyA, onlyB := MapOf(), MapOf()
	for key, v := range mapA.All() {
		if !mapB.Has(key) {
			onlyA.Set(key, v)
		}
	}
	for key, v := range mapB.All() {
		if !mapA.Has(key) {
			onlyB.Set(key, v)
		} else if !Equal(mapA.Get(key), v) {
			innerA, innerB := Differing(mapA.Get(key), v)
			onlyA.Set(key, innerA)
			onlyB.Set(key, innerB)
		}
	}
	return onlyA, onlyB
}

// Kind names the type of v for an error message, which so need not show the value.
func Kind(v any) string {
	switch v.(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case Number:
		return "a number"
	case []any:
		return "a list"
	case *Map:
		return "a mapping"
	default:
		return "text"
	}
}

// Distinct returns the items in order, each once.
func Distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
