package value

import (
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
	if utf8.Valid(text) {
		return text, nil
	}
	c := startOf("", text)
	for {
		if r, size := utf8.DecodeRune(text[c.offset:]); r == utf8.RuneError && size == 1 {
			return nil, errorAt(c.position, "the text is not UTF-8; save the file as UTF-8")
		}
		c.next()
	}
}

// Parse reads a document as Heat does: as JSON if it is valid JSON, and otherwise as YAML 1.1.
// An error wraps a *SyntaxError or ErrLimit.
func Parse(data []byte) (any, error) { return parse(data, builder{}) }

func parse(data []byte, b builder) (any, error) {
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	if v, err := ParseJSON(text); !errors.Is(err, errNotJSON) {
		return v, err
	}
	v, _, err := parseYAML(text, b)
	return v, err
}

// ParseMap is Parse for a document that must be a mapping. An empty document is an empty mapping.
func ParseMap(data []byte) (*Map, error) { return asMap(Parse(data)) }

// ParseMapAsTyped is ParseMap with YAML's numbers and booleans left as the user typed them, so that the password 0123
// does not become 83.
func ParseMapAsTyped(data []byte) (*Map, error) { return asMap(parse(data, builder{keepsText: true})) }

func asMap(v any, err error) (*Map, error) {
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
