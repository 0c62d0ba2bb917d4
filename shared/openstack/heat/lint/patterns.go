package lint

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
)

// differsInPython lists the syntax that Go also compiles, but reads in another way.
var differsInPython = []string{`[:`, `{,`, `\Q`, `\p`, `\P`, `\z`}

// compiledPattern is the regular expression of an allowed_pattern.
type compiledPattern struct {
	*regexp.Regexp
	// instructions is the size of its program, which can be large even for a short pattern.
	instructions int
}

// parsePattern returns nil, with no error, for a pattern that means something else to Python.
func (s *stack) parsePattern(pattern string) (*syntax.Regexp, error) {
	if slices.ContainsFunc(differsInPython, func(part string) bool { return strings.Contains(pattern, part) }) {
		return nil, nil
	}
	s.Spend(expression.MappingCost * len(pattern))
	return syntax.Parse(pattern, syntax.Perl)
}

// compilePattern compiles each pattern once. It returns nil for one that is invalid, or means something else to Python.
func (s *stack) compilePattern(pattern string) *compiledPattern {
	compiled, isCached := s.patterns[pattern]
	if isCached {
		return compiled
	}
	if parsed, _ := s.parsePattern(pattern); parsed != nil {
		program, _ := syntax.Compile(parsed.Simplify()) // A Regexp does not tell its size.
		s.Spend(expression.MappingCost * len(program.Inst))
		compiled = &compiledPattern{regexp.MustCompile(pattern), len(program.Inst)}
	}
	s.patterns[pattern] = compiled
	return compiled
}

// breaksPattern is false wherever Go's regular expressions may disagree with Python's, as they do outside printable ASCII.
func (s *stack) breaksPattern(text, pattern string) bool {
	s.Spend(len(pattern))
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return false
	}
	compiled := s.compilePattern(pattern)
	if compiled == nil {
		return false
	}
	s.Spend(expression.ReadingCost * compiled.instructions * (1 + len(text))) // Matching may run each instruction for each character.
	match := compiled.FindStringIndex(text)
	return match == nil || match[0] != 0 || match[1] != len(text)
}
