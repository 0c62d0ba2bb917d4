package stack

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack/digest"
	"tenon/shared/openstack/heat/template"
)

// digestFile is the entry of a stack's files that holds the digests of its hidden parameters.
const digestFile = "tenon:hidden-parameters"

// difference is how a stack differs from the Spec, and what would remove that.
type difference struct {
	changes    []engine.Change
	notes      []string
	comparison *template.Comparison
	// stored is the inputs as Heat returned them.
	stored template.Inputs
	// send is the inputs for Heat: all of them, or those of a partial update.
	send    template.Inputs
	secrets map[string]string
	record  digest.Record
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
	diff.changes = p.Generator.Describe(current, diff.changes)
	return diff, nil
}

func (p *Planner) compareInputs(ctx context.Context, current *heatapi.Stack, stored template.Inputs) (*difference, error) {
	diff := &difference{stored: stored, record: digest.Parse(stored.Files[digestFile].Text)}
	wanted, partial := p.Inputs, current != nil && (p.Partial || p.Inputs.Top.Template == nil)
	if partial {
		diff.send, wanted = template.Overlay(stored, p.Inputs, p.ClearParameters)
	}
	if err := p.Inputs.Undeclared(wanted.Top, p.ClearParameters); err != nil && !p.KeepExisting {
		return nil, fmt.Errorf("the template of stack %s: %w", p.Name, err)
	}
	comparison := template.Compare(stored, wanted)
	if diff.comparison = comparison; !partial {
		diff.send = comparison.Wanted
	}
	p.compareSecrets(comparison, diff)
	if err := p.dropCloudsOwnTypes(ctx, comparison); err != nil {
		return nil, err
	}
	for _, part := range comparison.Differences() {
		diff.changes = append(diff.changes, change(part, wanted.Name))
	}
	p.compareSettings(current, diff)
	return diff, nil
}

func change(part template.Difference, templateName string) engine.Change {
	change := engine.Change{Field: part.Part, Old: part.Old, New: part.New}
	switch {
	case part.Part == "files":
		change.Brief = &engine.Change{Old: part.Old.(*value.Map).Keys(), New: part.New.(*value.Map).Keys()}
	case part.Part == "template" && part.Old == nil:
		change.Brief = &engine.Change{New: templateName}
	}
	return change
}

// compareSecrets compares the values that Heat masks with their stored digests.
func (p *Planner) compareSecrets(comparison *template.Comparison, diff *difference) {
	secrets := comparison.Secrets(diff.send.Environment)
	diff.secrets = map[string]string{}
	for _, secret := range secrets {
		diff.secrets[secret.Key()] = secret.Meaning
	}
	masked := slices.DeleteFunc(secrets, func(secret template.Secret) bool { return !secret.Masked })
	var verdicts map[string]digest.Verdict
	if len(masked) > 0 && !p.IgnoreHidden {
		verdicts = diff.record.Check(diff.secrets)
	}
	var unknown []string
	for _, secret := range masked {
		switch verdict := verdicts[secret.Key()]; {
		case verdict == digest.Same || p.IgnoreHidden:
			comparison.Same(secret)
		case verdict == digest.Different:
			comparison.Differs(secret, true)
		default:
			comparison.Differs(secret, false)
			unknown = append(unknown, secret.Name)
		}
	}
	if unknown != nil {
		diff.notes = append(diff.notes, "Heat masks the hidden parameters "+strings.Join(unknown, ", ")+
			" and the stack had no digest to compare them with; one update stores it.")
	}
}

// dropCloudsOwnTypes ignores the entries that Heat copies into a stack's registry from the cloud's.
func (p *Planner) dropCloudsOwnTypes(ctx context.Context, comparison *template.Comparison) error {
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
	old, wanted := value.Distinct(current.Tags), value.Distinct(p.Tags)
	if p.Tags != nil && !slices.Equal(old, wanted) {
		diff.changes = append(diff.changes, engine.Change{Field: "tags", Old: old, New: wanted})
	}
	if p.Rollback != nil && *p.Rollback != current.RollsBack {
		diff.changes = append(diff.changes, engine.Change{Field: "rollback", Old: current.RollsBack, New: *p.Rollback})
	}
}

// changeStatus adds a change to an update for which no input differs, since a front may report
// a task as changed only if it has one.
func (d *difference) changeStatus(current *heatapi.Stack) {
	d.changes = append(d.changes, engine.Change{Field: "status", Old: current.Status, New: "UPDATE_COMPLETE"})
}

func (d *difference) fields() string {
	names := make([]string, len(d.changes))
	for i, change := range d.changes {
		names[i] = change.Field
	}
	return strings.Join(names, ", ")
}

// nextRecord returns the digests to store, or "" for none. A partial update cannot remove the old
// ones, so it overwrites those that no longer hold.
func (p *Planner) nextRecord(diff *difference, partial bool) string {
	switch {
	case len(diff.secrets) == 0 || p.IgnoreHidden && !partial:
		return ""
	case p.IgnoreHidden:
		return diff.record.Forgetting(slices.Collect(maps.Keys(diff.secrets))).String()
	case partial:
		return diff.record.With(diff.secrets).String()
	default:
		return digest.New(diff.secrets).String()
	}
}
