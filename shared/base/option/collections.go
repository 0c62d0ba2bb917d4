package option

import (
	"errors"
	"fmt"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
)

// List converts v to a list. It accepts a list, JSON or YAML text, comma-separated text or a single item.
func List(v any) ([]any, error) {
	text, isText := v.(string)
	switch {
	case isText && (startsWith(text, "[") || startsWith(text, "{")):
		parsed, err := value.Parse([]byte(text))
		if err != nil {
			return nil, err
		}
		v = parsed
	case isText:
		items := []any{}
		for item := range strings.SplitSeq(text, ",") {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
		return items, nil
	}
	if items, ok := v.([]any); ok {
		return items, nil
	}
	return []any{v}, nil
}

var keyValue = lazy.Regexp(`^([^\s,=]+)=(?:"([^"]*)"|'([^']*)'|([^\s,]*))(?:[\s,]+|$)`)

// Mapping converts v to a mapping. It accepts a mapping, JSON or YAML text in braces, or key=value pairs.
func Mapping(v any) (*value.Map, error) {
	if m, ok := v.(*value.Map); ok {
		return m, nil
	}
	text, ok := v.(string)
	if !ok {
		return nil, fmt.Errorf("expected a mapping, got %s", value.Kind(v))
	}
	if startsWith(text, "{") {
		return value.ParseMap([]byte(text))
	}
	// A missing variable often renders as empty text. Reading that as an empty mapping would clear settings.
	if text = strings.TrimSpace(text); text == "" {
		return nil, errors.New("expected a mapping, got empty text; an empty mapping is {}")
	}
	pairs := value.MapOf()
	for text != "" {
		match := keyValue().FindStringSubmatch(text)
		if match == nil {
			return nil, errors.New("expected a mapping, JSON or key=value pairs, got other text")
		}
		pairs.Set(match[1], match[2]+match[3]+match[4])
		text = text[len(match[0]):]
	}
	return pairs, nil
}

// anyValue returns v unchanged, unless it is a mapping written as a string, which it parses.
func anyValue(v any) (any, error) {
	if text, ok := v.(string); ok && startsWith(text, "{") {
		return Mapping(text)
	}
	return v, nil
}

func startsWith(text, prefix string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), prefix)
}
