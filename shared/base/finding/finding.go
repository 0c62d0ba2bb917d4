// Package finding describes the mistakes that a check finds in users' files.
package finding

import (
	"cmp"
	"fmt"
	"slices"

	"tenon/shared/base/value"
)

// Severity is Error for a mistake that the service is sure to fail on, and Warning for any other.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Rule is a kind of mistake.
type Rule struct{ ID, Summary string }

// Finding is one mistake.
type Finding struct {
	value.Position
	Severity Severity
	Rule     Rule
	// Subject is the name of what the finding is about, such as a type or a property.
	Subject string
	// Message never quotes a value, which may be a secret.
	Message string
	// Doubt says why a mistake is only a warning. It may be empty.
	Doubt string
}

// Text is the message with its doubt.
func (f Finding) Text() string {
	if f.Doubt == "" {
		return f.Message
	}
	return f.Message + " (only a warning: " + f.Doubt + ")"
}

func (f Finding) String() string {
	return fmt.Sprintf("%s: %s: %s [%s]", f.Position, f.Severity, f.Text(), f.Rule.ID)
}

// Sorted returns the findings in the order of their files and lines. A mistake that was found several times, as
// through several templates, is kept once, and as an error if it ever was one. Among warnings, the last one is kept.
func Sorted(findings []Finding) []Finding {
	sorted := slices.Clone(findings)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column,
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Subject, b.Subject))
	})
	return slices.CompactFunc(sorted, func(a, b Finding) bool { return a.Position == b.Position && a.Message == b.Message })
}

// Count counts the findings of one severity.
func Count(findings []Finding, severity Severity) (count int) {
	for _, f := range findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}
