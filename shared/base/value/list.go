package value

import (
	"cmp"
	"slices"
)

// Only returns the items of list that have type T.
func Only[T any](list []any) []T {
	items := make([]T, 0, len(list))
	for _, v := range list {
		if item, ok := v.(T); ok {
			items = append(items, item)
		}
	}
	return items
}

// ListOf turns a typed slice into a list value.
func ListOf[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// Distinct returns the items sorted, without duplicates.
func Distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
