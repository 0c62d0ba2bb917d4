package value

import (
	"iter"
	"maps"
	"slices"
)

// Map is a mapping that keeps the order of its keys, because some of Heat's functions depend on it.
// A nil *Map reads as an empty one.
type Map struct {
	keys   []string
	values map[string]any
}

// MapOf makes a Map from alternating keys and values.
func MapOf(pairs ...any) *Map {
	m := &Map{keys: slices.Grow([]string(nil), len(pairs)/2), values: make(map[string]any, len(pairs)/2)}
	for pair := range slices.Chunk(pairs, 2) {
		m.Set(pair[0].(string), pair[1])
	}
	return m
}

// Set stores v under key. A key that is already there keeps its place.
func (m *Map) Set(key string, v any) {
	if !m.Has(key) {
		m.keys = append(m.keys, key)
	}
	m.values[key] = v
}

// Update sets every entry of other.
func (m *Map) Update(other *Map) {
	for key, v := range other.All() {
		m.Set(key, v)
	}
}

// SetIf stores v under key if the condition is true.
func (m *Map) SetIf(condition bool, key string, v any) {
	if condition {
		m.Set(key, v)
	}
}

// Delete removes key, if it is there. It reads every key, so use DeleteFunc to remove many.
func (m *Map) Delete(key string) {
	if m.Has(key) {
		m.DeleteFunc(func(other string) bool { return other == key })
	}
}

// DeleteFunc removes the keys for which unwanted returns true.
func (m *Map) DeleteFunc(unwanted func(key string) bool) {
	if m == nil {
		return
	}
	kept := make([]string, 0, len(m.keys))
	for _, key := range m.keys {
		if unwanted(key) {
			delete(m.values, key)
		} else {
			kept = append(kept, key)
		}
	}
	m.keys = kept
}

// Has tells whether key is there, even with a null value.
func (m *Map) Has(key string) bool {
	if m == nil {
		return false
	}
	_, found := m.values[key]
	return found
}

// Get returns the value of key, or nil.
func (m *Map) Get(key string) any {
	if m == nil {
		return nil
	}
	return m.values[key]
}

// Map returns the value of key if it is a mapping, or nil.
func (m *Map) Map(key string) *Map {
	inner, _ := m.Get(key).(*Map)
	return inner
}

// List returns the value of key if it is a list, or nil.
func (m *Map) List(key string) []any {
	list, _ := m.Get(key).([]any)
	return list
}

// Text returns the value of key if it is a string, or "".
func (m *Map) Text(key string) string {
	text, _ := m.Get(key).(string)
	return text
}

// Maps returns the mappings in the list under key.
func (m *Map) Maps(key string) []*Map { return Only[*Map](m.List(key)) }

// Keys returns the keys in order. The caller must not alter the slice.
func (m *Map) Keys() []string {
	if m == nil {
		return nil
	}
	return slices.Clip(m.keys)
}

// Len counts the entries.
func (m *Map) Len() int { return len(m.Keys()) }

// All yields the entries in order. Entries may be set or deleted during the loop.
func (m *Map) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, key := range m.Keys() {
			if !yield(key, m.values[key]) {
				return
			}
		}
	}
}

// Clone returns a shallow copy, which is never nil.
func (m *Map) Clone() *Map {
	if m == nil {
		return MapOf()
	}
	return &Map{keys: slices.Clone(m.keys), values: maps.Clone(m.values)}
}
