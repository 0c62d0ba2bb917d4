package drift

import "tenon/shared/base/value"

func first(objects []*value.Map) *value.Map {
	if len(objects) == 0 {
		return nil
	}
	return objects[0]
}

func matching[T any](items []T, matches func(T) bool) (found []T) {
	for _, item := range items {
		if matches(item) {
			found = append(found, item)
		}
	}
	return found
}

func text(v any) string {
	t, _ := value.ScalarText(v)
	return t
}

func mappings(list any) []*value.Map {
	items, _ := list.([]any)
	return value.Only[*value.Map](items)
}

// only copies those of some fields that are set.
func only(object *value.Map, fields ...string) *value.Map {
	kept := value.MapOf()
	for _, field := range fields {
		kept.SetIf(object.Get(field) != nil && object.Get(field) != "", field, object.Get(field))
	}
	return kept
}

func withField(objects []*value.Map, field string, v any) []*value.Map {
	return matching(objects, func(object *value.Map) bool { return object.Get(field) == v })
}

// toTheSecond cuts the services' times, which are all in UTC, to a form in which they sort.
func toTheSecond(time string) string { return time[:min(len(time), len("2006-01-02T15:04:05"))] }

// without returns the items of a list that another lacks.
func without[T any](list, other []T, key func(T) string) []T {
	has := map[string]bool{}
	for _, item := range other {
		has[key(item)] = true
	}
	return matching(list, func(item T) bool { return !has[key(item)] })
}

func isEmpty(v any) bool { return v == "" || value.Equal(v, []any{}) || value.Equal(v, value.MapOf()) }
