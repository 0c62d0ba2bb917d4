package stack

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack/digest"
	"tenon/shared/openstack/heat/template"
)

// difference is how a stack differs from the Spec, and what would remove that.
type difference struct {
	changes []engine.Change
	// causes names what differs, if the changes' own fields do not.
	causes     []string
	notes      []string
	comparison *template.Comparison
	// stored is the inputs as Heat returned them.
	stored template.Inputs
	// send is the inputs for Heat: all of them, or those of a partial update.
	send template.Inputs
	// secrets is the desired values of the hidden parameters, and digests is those of the stored values.
	secrets map[string]string
	digests digest.Record
	// secretsAreSame says that the digests match every one of the secrets.
	secretsAreSame bool
	// replacesStack says that the stack is deleted and created again.
	replacesStack bool
	// drift is nil unless the task looks for it. recreated lists the missing resources that the update makes anew.
	drift     *drift.Report
	recreated []*drift.Resource
	// chosen lists the resources that the user wants replaced.
	chosen []heatapi.Resource
}

// compare finds how a stack, which is nil if it does not exist, differs from the desired one.
func (p *Planner) compare(ctx context.Context, current *heatapi.Stack, stored template.Inputs) (*difference, error) {
	diff, err := p.compareInputs(ctx, current, stored)
	if err != nil || p.Generator == nil {
		return diff, err
	}
	if inputs, revised := p.Generator.Revise(current, diff.changes); revised {
		p.Inputs = inputs
		if diff, err = p.compareInputs(ctx, current, stored); err != nil {
			return nil, err
		}
	}
	diff.changes, diff.causes = p.Generator.Describe(current, diff.changes)
	return diff, nil
}

func (p *Planner) compareInputs(ctx context.Context, current *heatapi.Stack, stored template.Inputs) (*difference, error) {
	diff := &difference{stored: stored, digests: digest.Parse(stored.Files[digestFile].Text)}
	desired, partial := template.WithStoredNames(stored, p.Inputs), current != nil && (p.Partial || p.Inputs.Top.Template == nil)
	if partial {
		diff.send, desired = template.Overlay(stored, desired, p.ClearParameters)
	}
	if err := p.Inputs.Undeclared(desired.Top, p.ClearParameters); err != nil && !p.KeepExisting {
		return nil, fmt.Errorf("the template of stack %s: %w", p.Name, err)
	}
	comparison := template.Compare(stored, desired)
	if diff.comparison = comparison; partial {
		diff.send = comparison.AsSent(diff.send)
	} else {
		diff.send = comparison.Wanted
	}
	p.compareSecrets(comparison, diff)
	if err := p.ignoreCloudRegistry(ctx, comparison); err != nil {
		return nil, err
	}
	for _, part := range comparison.Differences() {
		diff.changes = append(diff.changes, toChange(part, desired.Name))
	}
	p.compareSettings(current, diff)
	return diff, nil
}

func toChange(part template.Difference, templateName string) engine.Change {
	change := engine.Change{Field: part.Part, Old: part.Old, New: part.New}
	switch part.Part {
	case "files":
		change.Form = engine.Documents
		change.Brief = &engine.Change{Old: part.Old.(*value.Map).Keys(), New: part.New.(*value.Map).Keys()}
	case "template":
		if change.Form = engine.Document; part.Old == nil {
			change.Brief = &engine.Change{New: templateName}
		}
	}
	return change
}

// ignoreCloudRegistry ignores the entries that Heat copies into a stack's registry from the cloud's.
func (p *Planner) ignoreCloudRegistry(ctx context.Context, comparison *template.Comparison) error {
	copies := map[string]bool{}
	for from, to := range comparison.ExtraTypes() {
		// A pattern that is stored under a type that it matched can only be such a copy.
		copied := strings.HasSuffix(to, "*") && !strings.Contains(from, "*")
		if !copied {
			var err error
			if copied, err = p.client.MapsType(ctx, from, to); err != nil {
				return err
			}
		}
		copies[from] = copied
	}
	comparison.Stored.Environment.Map(template.Registry).DeleteFunc(func(from string) bool { return copies[from] })
	return nil
}

func (p *Planner) compareSettings(current *heatapi.Stack, diff *difference) {
	if current == nil {
		current = &heatapi.Stack{}
	}
	old, desired := value.Distinct(current.Tags), value.Distinct(p.Tags)
	if p.Tags != nil && !slices.Equal(old, desired) {
		diff.changes = append(diff.changes, engine.Change{Field: "tags", Old: old, New: desired})
	}
	if p.Rollback != nil && *p.Rollback != current.RollbackEnabled {
		diff.changes = append(diff.changes, engine.Change{Field: "rollback", Old: current.RollbackEnabled, New: *p.Rollback})
	}
}

// addStatusChange gives an update a change to show even if no input differs. A front may treat a
// task with no changes as unchanged.
func (d *difference) addStatusChange(current *heatapi.Stack) {
	d.changes = append(d.changes, engine.Change{Field: "status", Old: current.Status, New: "UPDATE_COMPLETE"})
}

func (d *difference) fields() string {
	if d.causes != nil {
		return strings.Join(d.causes, ", ")
	}
	names := make([]string, len(d.changes))
	for i, change := range d.changes {
		names[i] = change.Field
	}
	return strings.Join(names, ", ")
}
