// Package lazy puts off work that most tasks do not need, and that would otherwise be done at every start.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a pattern on its first call. It panics if the pattern is invalid.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
