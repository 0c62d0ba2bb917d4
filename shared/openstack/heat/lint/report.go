package lint

import (
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/finding"
	"tenon/shared/base/lazy"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

// maxChoices is how many names a message lists when none is close to the one that was written.
const maxChoices = 8

// maxSuggestions keeps many mistakes among many names from taking quadratic time.
const maxSuggestions = 500

// maxMessage cuts off a message that quotes very long names.
const maxMessage = 400

// findingCost stands for the memory of a finding, and for the time that it takes to find its place.
const findingCost = 4096

// report records a mistake in a value. It is an error only if Heat is sure to fail on it.
func (s *stack) report(n *node, rule finding.Rule, subject, format string, args ...any) {
	s.reportAt(n.position(), n, rule, subject, fmt.Sprintf(format, args...))
}

// reportKey is report for a mistake in an entry's name.
func (s *stack) reportKey(n *node, rule finding.Rule, format string, args ...any) {
	s.reportAt(n.key(), n, rule, n.name, fmt.Sprintf(format, args...))
}

func (s *stack) reportAt(at value.Position, n *node, rule finding.Rule, subject, message string) {
	s.Spend(findingCost + len(message))
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "..."
	}
	if n.source != nil && s.caller != nil {
		message += fmt.Sprintf(" (as used at %s)", s.caller.key())
	}
	found := finding.Finding{Position: at, Severity: finding.Error, Rule: rule, Subject: subject, Message: message}
	if n.reach != whole {
		found.Severity, found.Doubt = finding.Warning, n.reach.why
	}
	s.found = append(s.found, found)
}

// lacksSpace matches a key and its value that YAML read as one key.
var lacksSpace = lazy.Regexp(`^([\w-]+):[^:]`)

// describeUnknown returns the message for a name that is not among the known ones.
func (s *stack) describeUnknown(n *node, what, name string, known []string) string {
	if n.source != nil && s.secretIn(n) != "" {
		return "unknown " + what + ", which comes from a hidden parameter"
	} else if match := lacksSpace().FindStringSubmatch(name); match != nil && slices.Contains(known, match[1]) {
		return fmt.Sprintf("%s %s needs a space after its colon", what, match[1]) // The rest may be a password.
	} else if match != nil || len(name) > option.MaxNameLength {
		return "unknown " + what
	}
	message := fmt.Sprintf("unknown %s %q", what, name)
	if near := s.near(name, known); near != "" {
		return fmt.Sprintf("%s; did you mean %q?", message, near)
	} else if n.v == nil && n.name == name { // Inside braces, this is what follows a comma in a value, such as a password.
		return "unknown " + what + " with no value; inside braces, quote a value that has a comma"
	} else if len(known) > 0 && len(known) <= maxChoices {
		return message + "; choose from " + strings.Join(slices.Sorted(slices.Values(known)), ", ")
	}
	return message
}

// near returns the known name that a misspelt one probably means, or "".
func (s *stack) near(name string, known []string) string {
	if s.suggestions++; s.suggestions > maxSuggestions {
		return ""
	}
	s.Spend(expression.ReadingCost * len(known) * (1 + len(name)/4))
	return option.Near(name, known, min(1+len(name)/3, 5))
}

// checkKeys reports the keys of a mapping that are not among the known ones.
func (s *stack) checkKeys(n *node, rule finding.Rule, what string, known []string) {
	for _, field := range n.fields() {
		if !slices.Contains(known, field.name) {
			s.reportKey(field, rule, "%s", s.describeUnknown(field, what, field.name, known))
		}
	}
}

// checkKeysIf is for a mapping in which Heat ignores unknown keys. Such a key is an error only if it does harm,
// as a misspelt required key does.
func (s *stack) checkKeysIf(doesHarm bool, n *node, rule finding.Rule, what string, known []string) {
	if !doesHarm {
		n = n.asAdvice()
	}
	s.checkKeys(n, rule, what, known)
}

// expect tells whether a value may be of one of the kinds, and reports it if not.
func (s *stack) expect(n *node, rule finding.Rule, what string, kinds ...string) bool {
	if n.kind() == "" || slices.Contains(kinds, n.kind()) {
		return true
	}
	if !s.reportFalseCall(n) {
		wanted := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return kind == null })
		s.report(n, rule, n.name, "%s must be %s, but is %s", what, strings.Join(wanted, " or "), n.kind())
	}
	return false
}
