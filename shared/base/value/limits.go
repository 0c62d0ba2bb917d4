package value

import (
	"bytes"
	"errors"
	"fmt"
)

// Limits on one document.
const (
	MaxDepth = 100
	// maxValues is more than the largest reply holds at the density of any real one.
	maxValues = 4_000_000
	// maxSize bounds a YAML document with its aliases expanded, in bytes of text and of bookkeeping.
	maxSize  = 64 << 20
	nodeSize = 64
	// Each YAML value but the first needs one of yamlMarks, so their number bounds the syntax tree.
	yamlMarks = ",:-?[{"
	maxMarks  = 2_000_000
)

var (
	// ErrLimit is in the error for a document that is too large or too deep, however well-formed.
	ErrLimit = errors.New("the limit")

	errTooDeep       = fmt.Errorf("nested more than %d levels deep, which is %w", MaxDepth, ErrLimit)
	errTooLarge      = fmt.Errorf("too large with its aliases expanded: %w is a million values or 64 MiB", ErrLimit)
	errTooManyValues = fmt.Errorf("too large: %w for JSON is 4 million values", ErrLimit)
	errTooManyMarks  = fmt.Errorf("too large: %w for YAML is 2 million of the marks %s", ErrLimit, yamlMarks)
)

// CheckJSON refuses JSON that is past the limits, before any memory is spent on it.
func CheckJSON(data []byte) error {
	depth, values, inString, opened := 0, 1, false, false
	for i := 0; i < len(data); i++ {
		c := data[i]
		if opened && c > ' ' { // The first item of a list or mapping, unless that is empty.
			if opened = false; c != ']' && c != '}' {
				values++
				if depth > MaxDepth {
					return errTooDeep
				}
			}
		}
		switch {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == ',':
			values++
		case c == '[' || c == '{':
			depth, opened = depth+1, true
		case c == ']' || c == '}':
			depth--
		}
	}
	if values > maxValues {
		return errTooManyValues
	}
	return nil
}

// checkYAML comes before the library, which builds the whole syntax tree with no limit on its size.
func checkYAML(text []byte) error {
	marks := 0
	for _, mark := range []byte(yamlMarks) {
		marks += bytes.Count(text, []byte{mark})
	}
	if marks > maxMarks {
		return errTooManyMarks
	}
	return nil
}
