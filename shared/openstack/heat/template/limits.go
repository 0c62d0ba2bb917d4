package template

import (
	"errors"
	"fmt"

	"tenon/shared/base/value"
)

// Limits on one stack's inputs. Heat's own are lower unless an operator raises them.
const (
	// MaxNesting is how deep templates may be nested.
	MaxNesting = 32
	maxFiles   = 5000
	maxTotal   = 32 << 20
	// maxExpanded bounds all documents together, each of which may be small and full of aliases.
	maxExpanded = 256 << 20
	valueSize   = 128
)

var errTooLargeExpanded = fmt.Errorf(
	"the stack's templates and environments pass the limit of 2 million values or %d MiB, with aliases expanded", maxExpanded>>20)

// expansion is the size of the documents that have been parsed for one stack.
type expansion int

// add counts the outcome of parsing one more.
func (e *expansion) add(document *value.Map, parseErr error) {
	if errors.Is(parseErr, value.ErrLimit) {
		*e += maxExpanded / 16 // Nothing is kept of it, but it took time.
	}
	*e += expansion(sizeOf(document, 0))
}

func (e expansion) check() error {
	if e > maxExpanded {
		return errTooLargeExpanded
	}
	return nil
}

// sizeOf counts each value with the keys that lead to it, since the comparison spells those paths out.
func sizeOf(v any, pathLength int) int {
	size := valueSize + pathLength
	switch v := v.(type) {
	case string:
		size += len(v)
	case value.Number:
		size += len(v)
	case []any:
		for _, item := range v {
			size += sizeOf(item, pathLength+1)
		}
	case *value.Map:
		for key, inner := range v.All() {
			size += sizeOf(inner, pathLength+1+len(key))
		}
	}
	return size
}
