package value

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into text: UTF-8, or what a byte order mark says.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) {
			return nil, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", number)
		}
	}
	return text, nil
}

// Parse reads a document as Heat does: as JSON if it is that, else as YAML 1.1.
func Parse(data []byte) (any, error) {
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	if v, err := ParseJSON(text); !errors.Is(err, ErrNotJSON) {
		return v, err
	}
	v, _, err := parseYAML(text)
	return v, err
}

// ParseMap is Parse for a document that must be a mapping. An empty document is an empty mapping.
func ParseMap(data []byte) (*Map, error) {
	v, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if m, ok := v.(*Map); ok {
		return m, nil
	} else if v != nil {
		return nil, fmt.Errorf("expected a mapping, found %s", Kind(v))
	}
	return MapOf(), nil
}

// ScalarText spells a string, number or boolean as Python's str does.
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

// Bool reads the spellings of truth that Ansible and Heat both accept.
func Bool(v any) (truth, ok bool) {
	text, _ := ScalarText(v)
	text = strings.ToLower(strings.TrimSpace(text))
	if slices.Contains([]string{"1", "t", "true", "y", "yes", "on"}, text) {
		return true, true
	}
	return false, slices.Contains([]string{"0", "f", "false", "n", "no", "off"}, text)
}
