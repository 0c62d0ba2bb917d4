package engine

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// impactKey is where a task's result has the impact.
const impactKey = "plan"

// Impact is what a write will do to a task's object, and to the resources within it.
type Impact struct {
	// Kind and Name say what the object is: "stack" and "web".
	Kind, Name string
	// Action is None, Create, Update, Replace or Delete. It is zero if the module cannot tell.
	Action Actions
	Steps  []Step
	// HasOwnStep says that the object itself is among the steps.
	HasOwnStep bool
	// Outputs holds the object's outputs after the write, with placeholders for what is not known.
	// ChangedOutputs names those that will or may differ, or go.
	Outputs        *value.Map
	ChangedOutputs []string
	// Obstacle is what must be put right before the steps can be known, or "". A refusal names it.
	Obstacle string
}

// failure returns an error that names each step that the service is sure to fail.
func (im Impact) failure() error {
	var causes []string
	for _, step := range im.Steps {
		if step.Fails != "" {
			causes = append(causes, fmt.Sprintf("%s (%s): %s", step.Name, step.Type, step.Fails))
		}
	}
	if causes == nil {
		return nil
	}
	return fmt.Errorf("%s %s: the %s is sure to fail, so nothing was written: %s", im.Kind, im.Name, im.Action, strings.Join(causes, "; "))
}

// result is the impact as a task returns it. basis may be nil.
func (im Impact) result(basis *Basis) *value.Map {
	resources := make([]any, len(im.Steps))
	for i, step := range im.Steps {
		shown := value.MapOf(
			"name", mask.Verbatim{Value: step.Name}, "type", step.Type,
			"action", mask.Verbatim{Value: step.Possible.Worst().String()}, "certain", step.Possible.IsCertain(),
			"possible", mask.Verbatim{Value: value.ListOf(step.Possible.Names())}, "disrupts", step.Disrupts, "because", step.because(),
		)
		shown.SetIf(step.Overwrites != nil, "overwrites", mask.Verbatim{Value: value.ListOf(step.Overwrites)})
		resources[i] = shown
	}
	result := value.MapOf(
		"action", mask.Verbatim{Value: im.Action.String()}, "resources", resources,
		"outputs", mask.Verbatim{Value: value.ListOf(im.ChangedOutputs)},
	)
	result.SetIf(im.Name != "", "name", mask.Verbatim{Value: im.Name})
	if basis != nil {
		result.Set("id", mask.Verbatim{Value: fingerprintOf(*basis, im).String()})
		result.Set(basisKey, basis.result())
	}
	return result
}

// maxAligned keeps a very long row out of the columns, where all others would be padded to its width.
const maxAligned = 300

var signs = map[Actions]string{Add: "  +", Update: "  ~", Replace: "-/+", Delete: "  -", Retain: "  ."}

// table is the impact as people read it.
func (im Impact) table() string {
	if len(im.Steps) == 0 {
		return "Plan: no resource is touched.\n"
	}
	var text strings.Builder
	var totals []string
	for _, action := range []Actions{Add, Update, Replace, Delete, Retain} {
		others := slices.DeleteFunc(slices.Clone(im.Steps), func(step Step) bool { return step.Possible.Worst() != action })
		if action != Retain || len(others) > 0 {
			totals = append(totals, fmt.Sprintf("%d to %s", len(others), action))
		}
	}
	fmt.Fprintf(&text, "Plan: %s.\n", strings.Join(totals, ", "))
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, step := range im.Steps {
		row := "%s %s\t%s\t%s\t%s\n"
		if len(step.Name)+len(step.Type) > maxAligned {
			row = "%s %s  %s  %s  %s\n"
		}
		fmt.Fprintf(columns, row, signs[step.Possible.Worst()], step.verb(step.Possible), step.Name, step.Type, step.reason())
	}
	_ = columns.Flush() // A strings.Builder cannot fail.
	return text.String()
}
