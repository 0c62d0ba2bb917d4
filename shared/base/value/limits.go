package value

import (
	"bytes"
	"errors"
	"fmt"
)

// Limits on one document.
const (
	maxDepth = 100
	// maxValues limits a JSON document. A real API reply of the largest allowed size has fewer.
	maxValues = 4_000_000
	// maxSize limits a YAML document with its aliases expanded. Each value counts as the length of
	// its text plus nodeSize.
	maxSize  = 64 << 20
	nodeSize = 64
	// Every YAML value except the first needs one of yamlMarks. Counting them limits the size of the
	// syntax tree before it is built.
	yamlMarks = ",:-?[{"
	maxMarks  = 2_000_000
)

var (
	// ErrLimit is wrapped by the error for a document that is too large or too deeply nested.
	ErrLimit = errors.New("the limit")

	errTooDeep       = fmt.Errorf("nested more than %d levels deep, which is %w", maxDepth, ErrLimit)
	errTooLarge      = fmt.Errorf("too large with its aliases expanded: %w is a million values or 64 MiB", ErrLimit)
	errTooManyValues = fmt.Errorf("too large: %w for JSON is 4 million values", ErrLimit)
	errTooManyMarks  = fmt.Errorf("too large: %w for YAML is 2 million of the marks %s", ErrLimit, yamlMarks)
)

// CheckJSON returns an error if JSON is past the limits. It allocates nothing, so call it before
// parsing.
func CheckJSON(data []byte) error {
	depth, values, inString, justOpened := 0, 1, false, false
	for i := 0; i < len(data); i++ {
		c := data[i]
		if justOpened && c > ' ' { // No comma comes before the first item, so it is counted here.
			justOpened = false
			if c != ']' && c != '}' {
				values++
				if depth > maxDepth {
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
			depth, justOpened = depth+1, true
		case c == ']' || c == '}':
			depth--
		}
	}
	if values > maxValues {
		return errTooManyValues
	}
	return nil
}

// checkYAML must run before the parser, which builds the whole syntax tree with no limit on its size.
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
