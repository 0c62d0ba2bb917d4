package engine

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// What can happen to a task's object (None, Create, Update, Replace or Delete), or to a resource
// within it (Add, Update, Replace or Delete).
const (
	None    = "none"
	Create  = "create"
	Add     = "add"
	Update  = "update"
	Replace = "replace"
	Delete  = "delete"
)

// AnyResource is the name of a step that may touch any resource, so that every rule selects it.
const AnyResource = "*"

// impactKey is where a task's result has the impact.
const impactKey = "plan"

// Step is what will happen to one resource.
type Step struct {
	// Name is its path: "web/0/server".
	Name string
	// Type is as written, and Resolved what the registry makes of that.
	Type, Resolved string
	Action         string
	// Certain is false when the step depends on a value that is known only at run time.
	Certain bool
	Because string
}

// Impact is what a write will do to a task's object, and to the resources within it.
type Impact struct {
	// Kind and Name say what the object is: "stack" and "web".
	Kind, Name string
	Action     string
	Steps      []Step
}

// result is the impact as a task returns it.
func (im Impact) result() *value.Map {
	resources := make([]any, len(im.Steps))
	for i, step := range im.Steps {
		resources[i] = value.MapOf(
			"name", mask.Verbatim{Value: step.Name}, "type", step.Type,
			"action", mask.Verbatim{Value: step.Action}, "certain", step.Certain, "because", step.Because,
		)
	}
	return value.MapOf("action", mask.Verbatim{Value: im.Action}, "resources", resources)
}

// maxAligned keeps a very long row out of the columns, where all others would be padded to its width.
const maxAligned = 300

var signs = map[string]string{Add: "  +", Update: "  ~", Replace: "-/+", Delete: "  -"}

// table is the impact as people read it.
func (im Impact) table() string {
	if len(im.Steps) == 0 {
		return "Plan: no resource is touched.\n"
	}
	var text strings.Builder
	var totals []string
	for _, action := range []string{Add, Update, Replace, Delete} {
		others := slices.DeleteFunc(slices.Clone(im.Steps), func(step Step) bool { return step.Action != action })
		totals = append(totals, fmt.Sprintf("%d to %s", len(others), action))
	}
	fmt.Fprintf(&text, "Plan: %s.\n", strings.Join(totals, ", "))
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, step := range im.Steps {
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
