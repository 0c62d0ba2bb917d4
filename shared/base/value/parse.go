package value

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode converts a file's bytes to UTF-8. The file must be UTF-8 already, or start with a byte order
// mark.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) {
			return nil, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", number)
		}
	}
	return text, nil
}

// Parse reads a document as Heat does: as JSON if it is valid JSON, and otherwise as YAML 1.1.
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
	switch v := v.(type) {
	case *Map:
		return v, nil
	case nil:
		return MapOf(), nil
	default:
		return nil, fmt.Errorf("expected a mapping, found %s", Kind(v))
	}
}
