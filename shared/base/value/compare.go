package value

import "slices"

// Equal tells whether two values are the same. The order of keys does not matter. 1 and 1.0 are
// different, because they give different text in a template.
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

// Differing reduces two mappings to the entries that differ, at any depth. It returns other values
// unchanged.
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
