package template

import (
	"errors"
	"fmt"

	"tenon/shared/base/value"
)

// Limits on one stack's inputs. Heat's own are lower unless an operator raises them.
const (
	// MaxNesting is how deep templates may be nested.
	MaxNesting    = 32
	maxFiles      = 5000
	maxTotalBytes = 32 << 20
	// maxExpanded limits the size of all documents together with their aliases expanded, since a
	// small file can expand to a large one. Each value counts as valueSize plus its text.
	maxExpanded = 256 << 20
	valueSize   = 128
)

var errTooLargeExpanded = fmt.Errorf(
	"the stack's templates and environments pass the limit of 2 million values or %d MiB, with aliases expanded", maxExpanded>>20)

// expandedSize is the size of the documents that have been parsed for one stack.
type expandedSize int

// add counts one more document.
func (e *expandedSize) add(document *value.Map, parseErr error) {
	if errors.Is(parseErr, value.ErrLimit) {
		*e += maxExpanded / 16 // A refused document takes no memory, but parsing it took time.
	}
	*e += expandedSize(sizeOf(document, 0))
}

func (e expandedSize) check() error {
	if e > maxExpanded {
		return errTooLargeExpanded
	}
	return nil
}

// sizeOf counts each value with the keys that lead to it, since the comparison builds those paths as text.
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
