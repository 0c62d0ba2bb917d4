package expression

import (
	"strings"

	"tenon/shared/base/value"
)

// Field reads a section or a field by its HOT name, such as depends_on, or by its CloudFormation
// name, DependsOn.
func Field(m *value.Map, name string) any {
	if m.Has(name) {
		return m.Get(name)
	}
	return m.Get(InCloudFormation(name))
}

// InCloudFormation turns a name such as depends_on into DependsOn.
func InCloudFormation(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// Section is Field for a mapping.
func Section(m *value.Map, name string) *value.Map {
	inner, _ := Field(m, name).(*value.Map)
	return inner
}

// SplitCall returns the name and the argument of v, if it has the form of a function call.
func SplitCall(v any) (name string, argument any) {
	if m, _ := v.(*value.Map); m.Len() == 1 {
		return m.Keys()[0], m.Get(m.Keys()[0])
	}
	return "", nil
}

// AsList returns a list as it is, and any other value as a list of one item.
func AsList(v any) []any {
	if list, isList := v.([]any); isList {
		return list
	}
	return []any{v}
}

func first(list []any) any {
	if len(list) == 0 {
		return nil
	}
	return list[0]
}
