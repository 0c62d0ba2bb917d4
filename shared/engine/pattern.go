package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// A pattern is what a saved plan keeps of an input: enough to recognise what was known of it, and none of its text.
const (
	anyValue = "any"
	// gap stands between the known parts of a text.
	gap = "*"
	// maxSearched limits the bytes that are hashed to find the parts of one text.
	maxSearched = 1 << 30
)

func patternOf(input any) any {
	text, isText := input.(string)
	switch {
	case !placeholder.In(input):
		return digest(input)
	case hasNoShape(input):
		return anyValue
	case isText:
		parts := placeholder.KnownParts(text)
		for i, part := range parts {
			parts[i] = fmt.Sprintf("%d:%s", len(part), digestOfBytes([]byte(part)))
		}
		return strings.Join(parts, gap)
	default:
		return value.Rebuild(input, patternOf)
	}
}

// hasNoShape is true of a placeholder, and of a list or a mapping whose items or keys are all placeholders. Such a
// collection may turn out to have any length.
func hasNoShape(input any) bool {
	items, isList := input.([]any)
	if mapping, isMap := input.(*value.Map); isMap {
		items = value.ListOf(mapping.Keys())
	} else if !isList {
		items = []any{input}
	}
	return len(value.Only[string](items)) == len(items) && placeholder.IsAll(items)
}

// fits tells whether an input is one that a pattern allows for.
func fits(input, pattern any) bool {
	switch pattern := pattern.(type) {
	case []any:
		list, isList := input.([]any)
		return isList && slices.EqualFunc(list, pattern, fits)
	case *value.Map:
		mapping, isMap := input.(*value.Map)
		return isMap && len(mismatchedKeys(mapping, pattern)) == 0
	case string:
		if text, isText := input.(string); isText && strings.Contains(pattern, gap) {
			return holdsInOrder([]byte(text), strings.Split(pattern, gap))
		}
		return pattern == anyValue || pattern == digest(input)
	default:
		return false
	}
}

// mismatchedKeys lists the keys whose inputs do not fit. A missing input is taken as null.
func mismatchedKeys(inputs, patterns *value.Map) []string {
	return slices.DeleteFunc(value.Distinct(slices.Concat(inputs.Keys(), patterns.Keys())), func(key string) bool {
		return fits(inputs.Get(key), patterns.Get(key))
	})
}

// holdsInOrder tells whether a text starts with the first of some parts, ends with the last, and has the others between.
func holdsInOrder(text []byte, parts []string) bool {
	searched := 0
	for i, part := range parts {
		written, wanted, _ := strings.Cut(part, ":")
		length, err := strconv.Atoi(written)
		if err != nil || length < 0 || length > len(text) {
			return false
		} else if i == len(parts)-1 {
			text = text[len(text)-length:]
		}
		for digestOfBytes(text[:length]) != wanted {
			if searched += length; i == 0 || length == len(text) || searched > maxSearched {
				return false
			}
			text = text[1:]
		}
		text = text[length:]
	}
	return true
}
