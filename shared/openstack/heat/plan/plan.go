// Package plan works out which resources a stack's update will touch.
//
// It evaluates each resource's definition under the stored and the wanted inputs, down into nested
// stacks and groups, and follows references from what changes. Heat's preview then corrects that,
// less its known false alarm: it cannot resolve get_resource or get_attr, and takes that for a change.
package plan

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// What can happen to a resource.
const (
	Add     = "add"
	Update  = "update"
	Replace = "replace"
	Delete  = "delete"
)

// Step is what will happen to one resource.
type Step struct {
	// Name is its path: "web/0/server".
	Name string
	// Type is as written, and Resolved what the registry makes of that.
	Type, Resolved string
	Action         string
	// Certain is false when the step hangs on a value that is known only at run time.
	Certain bool
	Because string
}

// Plan is what will happen to a stack.
type Plan struct {
	// Action is "none", "create", "update" or "delete".
	Action string
	Steps  []Step
}

// Result is the plan as a task returns it.
func (p Plan) Result() *value.Map {
	resources := make([]any, len(p.Steps))
	for i, step := range p.Steps {
		resources[i] = value.MapOf(
			"name", mask.Verbatim{Value: step.Name}, "type", step.Type,
			"action", mask.Verbatim{Value: step.Action}, "certain", step.Certain, "because", step.Because,
		)
	}
	return value.MapOf("action", mask.Verbatim{Value: p.Action}, "resources", resources)
}

// A longer row stays out of the columns, or every other would be padded to its width.
const maxAligned = 300

var signs = map[string]string{Add: "  +", Update: "  ~", Replace: "-/+", Delete: "  -"}

// Table is the plan for people.
func (p Plan) Table() string {
	if len(p.Steps) == 0 {
		return "Plan: no resource is touched.\n"
	}
	var text strings.Builder
	var totals []string
	for _, action := range []string{Add, Update, Replace, Delete} {
		others := slices.DeleteFunc(slices.Clone(p.Steps), func(step Step) bool { return step.Action != action })
		totals = append(totals, fmt.Sprintf("%d to %s", len(others), action))
	}
	fmt.Fprintf(&text, "Plan: %s.\n", strings.Join(totals, ", "))
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, step := range p.Steps {
		row := "%s %s\t%s\t%s\t%s\n"
		if len(step.Name)+len(step.Type) > maxAligned {
			row = "%s %s  %s  %s  %s\n"
		}
		fmt.Fprintf(columns, row, signs[step.Action], step.verb(), step.Name, step.Type, step.Because)
	}
	_ = columns.Flush() // A strings.Builder cannot fail.
	return text.String()
}

func (s Step) verb() string {
	if s.Certain {
		return s.Action
	}
	return "may " + s.Action
}
