package value

import (
	"cmp"
	"slices"
)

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

// InOrderOf returns v with its keys in the order that model has them, at any depth. A key that model lacks
// stays behind the one that it followed.
func InOrderOf(v, model any) any {
	if list, isList := v.([]any); isList {
		models, _ := model.([]any)
		ordered := slices.Clone(list)
		for i := range min(len(list), len(models)) {
			ordered[i] = InOrderOf(list[i], models[i])
		}
		return ordered
	}
	mapping, isMap := v.(*Map)
	order, _ := model.(*Map)
	if !isMap || order == nil {
		return v
	}
	places := map[string]int{}
	for i, key := range order.Keys() {
		places[key] = i + 1
	}
	previous := 0
	for _, key := range mapping.Keys() {
		places[key] = cmp.Or(places[key], previous)
		previous = places[key]
	}
	ordered := MapOf()
	for _, key := range slices.SortedStableFunc(slices.Values(mapping.Keys()), func(a, b string) int { return places[a] - places[b] }) {
		ordered.Set(key, InOrderOf(mapping.Get(key), order.Get(key)))
	}
	return ordered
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
