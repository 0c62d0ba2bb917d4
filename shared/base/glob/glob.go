// Package glob matches text against shell patterns in which * also matches a slash.
package glob

import (
	"path"
	"strings"
)

// slash stands in for a slash, which path.Match would treat as a separator.
const slash = "\x00"

var asPathPattern = strings.NewReplacer("/", slash, "[!", "[^")

// Match tells whether text matches the pattern. An invalid pattern matches everything, so that a
// typo in a rule never lets a forbidden step through.
func Match(pattern, text string) bool {
	matched, err := path.Match(asPathPattern.Replace(pattern), strings.ReplaceAll(text, "/", slash))
	return matched || err != nil
}

// IsValid tells whether a pattern is well formed.
func IsValid(pattern string) bool {
	_, err := path.Match(asPathPattern.Replace(pattern), "")
	return err == nil
}
