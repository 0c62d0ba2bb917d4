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
}

func (f Finding) String() string {
	return fmt.Sprintf("%s: %s: %s [%s]", f.Position, f.Severity, f.Message, f.Rule.ID)
}

// Sorted returns the findings in the order of their files and lines, each only once.
func Sorted(findings []Finding) []Finding {
	return slices.Compact(slices.SortedFunc(slices.Values(findings), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message), cmp.Compare(a.Severity, b.Severity))
	}))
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
