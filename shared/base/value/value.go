// Package value reads, compares and writes YAML and JSON documents. It follows Python's rules, because
// Ansible, Salt and Heat do.
//
// A value is nil, a bool, a string, a Number, a []any or a *Map.
package value

import (
	"slices"
	"strings"
)

// Kind names the type of v for an error message that must not show the value.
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

// Rebuild copies a list or mapping with f applied to each of its items. It returns a scalar unchanged.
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

// Sorted returns v with the keys of every mapping sorted, so that equal values have the same JSON.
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

// ScalarText converts a string, number or boolean to text as Python's str does.
func ScalarText(v any) (string, bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case Number:
		return string(v), true
	case bool:
		if v {
			return "True", true
		}
		return "False", true
	default:
		return "", false
	}
}

// Bool reads a boolean in any form that both Ansible and Heat accept, such as yes, off or 1.
func Bool(v any) (truth, ok bool) {
	text, _ := ScalarText(v)
	text = strings.ToLower(strings.TrimSpace(text))
	if slices.Contains([]string{"1", "t", "true", "y", "yes", "on"}, text) {
		return true, true
	}
	return false, slices.Contains([]string{"0", "f", "false", "n", "no", "off"}, text)
}
