package lint

import (
	"regexp"
	"regexp/syntax"

	"tenon/shared/openstack/heat/expression"
)

var (
	printableASCII = regexp.MustCompile(`^[ -~]*$`)
	// differsInPython matches what Go also compiles, but reads in another way.
	differsInPython = regexp.MustCompile(`\[:|\{,|\\[QpPz]`)
)

// parsePattern returns nil, with no error, for a pattern that means something else to Python.
func (s *stack) parsePattern(pattern string) (*syntax.Regexp, error) {
	if differsInPython.MatchString(pattern) {
		return nil, nil
	}
	s.Spend(expression.MappingCost * len(pattern))
	return syntax.Parse(pattern, syntax.Perl)
}

// breaksPattern is false wherever Go's regular expressions may disagree with Python's.
func (s *stack) breaksPattern(text, pattern string) bool {
	parsed, _ := s.parsePattern(pattern)
	if parsed == nil || !printableASCII.MatchString(text) {
		return false
	}
	// Matching may take each instruction for each character, and a short pattern can have many instructions.
	program, _ := syntax.Compile(parsed.Simplify())
	s.Spend(len(program.Inst) * (expression.MappingCost + expression.ReadingCost*len(text)))
	match := regexp.MustCompile(pattern).FindStringIndex(text)
	return match == nil || match[0] != 0 || match[1] != len(text)
}
