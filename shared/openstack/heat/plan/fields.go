package plan

import (
	"strings"

	"tenon/shared/base/value"
)

// getField reads a section or a field by its HOT name, such as depends_on, or by its CloudFormation
// name, DependsOn.
func getField(m *value.Map, name string) any {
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
	inner, _ := getField(m, name).(*value.Map)
	return inner
}

func asList(v any) []any {
	if list, ok := v.([]any); ok {
		return list
	}
	return []any{v}
}

func text(v any) string {
	t, _ := value.ScalarText(v)
	return t
}

func orElse(v, fallback any) any {
	if v == nil {
		return fallback
	}
	return v
}
