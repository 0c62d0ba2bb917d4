package ocsecrets

import (
	"context"
	"fmt"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/secrettask"
)

// part is the task for one of the secrets.
type part struct {
	*secrettask.Task
	guard engine.Guard
	// owner is "" unless the whole task prunes.
	owner string
}

func (t *task) newPart() engine.Task {
	p := &part{Task: t.newSecret()}
	p.Spec.Snapshot, p.Spec.IsBrief = &t.snapshot, true
	if t.prune != nil {
		p.owner = t.prune.owner
	}
	return p
}

func (p *part) Options() option.Set {
	return append(p.Task.Options(), p.guard.Option())
}

// Prepare gives a secret the owner's label only if the task gives all of its keys. Otherwise pruning would
// delete other people's keys too.
func (p *part) Prepare(ctx context.Context, run *engine.Run) error {
	if err := p.Task.Prepare(ctx, run); err != nil || p.owner == "" {
		return err
	}
	if !p.Spec.OwnsAllKeys() {
		if p.Spec.Appends() { // It may have been stamped before it was shared.
			p.Spec.DropLabel(ownerLabel, p.owner)
		}
		return nil
	}
	p.Spec.SetLabel(ownerLabel, p.owner)
	p.Spec.Check = func(current *kubeapi.Object) error {
		if other := current.Metadata.Labels.Text(ownerLabel); other != "" && other != p.owner {
			return fmt.Errorf("%s belongs to the owner %s, who may prune it; to take it over, remove its label %s", p.Spec.Ref, other, ownerLabel)
		}
		return nil
	}
	return nil
}
