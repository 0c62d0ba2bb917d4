package option

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Finding the nearest known name is slow, so the number and length of unknown names are limited.
const (
	maxUnknown    = 20
	MaxNameLength = 255
)

// Unknown returns the error for a name that is not known. It suggests the nearest known name, or lists
// them all if none is near.
func Unknown(kind, name string, known []string) error {
	if len(name) > MaxNameLength {
		// The name is left out, because shortening it could split a secret, which would then not be masked.
		return fmt.Errorf("unknown %s, with a name of %d bytes", kind, len(name))
	}
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	if nearest := Nearest(name, known); distance(name, nearest) <= max(2, len(name)/2) {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(slices.Sorted(slices.Values(known)), ", "))
}

// Nearest returns the known name that is most like another. known must not be empty.
func Nearest(name string, known []string) string {
	name = name[:min(len(name), MaxNameLength)]
	return slices.MinFunc(known, func(a, b string) int { return distance(name, a) - distance(name, b) })
}

// Near returns the known name that is most like another, if at most so many edits lie between them. Otherwise it returns "".
func Near(name string, known []string, edits int) (near string) {
	if len(name) > MaxNameLength {
		return ""
	}
	for _, candidate := range known {
		if max(len(candidate)-len(name), len(name)-len(candidate)) <= edits {
			if d := distance(name, candidate); d <= edits {
				near, edits = candidate, d-1
			}
		}
	}
	return near
}

func distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}
