package dataobject

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// restoreTimeout bounds putting the old object back, which goes on even after a signal.
const restoreTimeout = 20 * time.Second

func (o *observation) mayReplace(obstacle string) error {
	switch {
	case !o.force:
		return fmt.Errorf("%s cannot be updated, because %s; set force to delete it and create it again", o.Ref, obstacle)
	case len(o.current.Map("metadata").List("finalizers")) > 0:
		return fmt.Errorf("%s cannot be replaced, because finalizers would hold up its deletion; remove them first", o.Ref)
	default:
		return nil
	}
}

// tryReplace checks each step of a replacement before the first is taken.
func (o *observation) tryReplace(ctx context.Context, wanted *value.Map) error {
	// The server validates a new object before it finds that the name is taken.
	if err := o.client.TrySave(ctx, o.Ref, asNew(wanted)); err != nil && !kubeapi.IsTaken(err) {
		return err
	}
	copied := newBackup(o.Ref, o.current)
	if err := o.client.TrySave(ctx, copied.Ref, copied.stored); err != nil && !kubeapi.IsTaken(err) {
		return fmt.Errorf("keeping a copy of %s: %w", o.Ref, err)
	}
	if err := o.client.TryDelete(ctx, o.Ref); err != nil {
		return err
	}
	return o.client.TryDelete(ctx, copied.Ref)
}

func (o *observation) replace(ctx context.Context, wanted *value.Map) error {
	if err := o.tryReplace(ctx, wanted); err != nil {
		return err
	}
	if !o.backup.isOf(o.current) {
		if err := o.backup.discard(ctx, o.client); err != nil {
			return err
		}
		o.backup = newBackup(o.Ref, o.current)
		if err := o.backup.store(ctx, o.client); err != nil {
			return err
		}
	}
	if err := o.client.Delete(ctx, o.Ref, o.current); err != nil {
		return err
	}
	return o.createOrRestore(ctx, wanted)
}

// createOrRestore fills the gap that a replacement opened: with the wanted object, or else the old one.
func (o *observation) createOrRestore(ctx context.Context, wanted *value.Map) error {
	err := o.save(ctx, asNew(wanted))
	if err == nil || errors.Is(err, transport.ErrConflict) {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTimeout)
	defer cancel()
	switch restoring := o.save(ctx, o.backup.original); {
	case restoring == nil:
		// With the old one back, it is certain that the new one was not made.
		return fmt.Errorf("%s; the old one was put back", err.Error())
	case kubeapi.IsTaken(restoring) && errors.Is(err, transport.ErrUnconfirmed):
		return err
	default:
		return fmt.Errorf("%w; the old one is kept in %s, from which the next run puts it back", err, o.backup.Name)
	}
}

// recover plans for an object that a replacement deleted and did not get to create.
func (o *observation) recover() engine.Plan {
	original := o.backup.original
	wanted := o.applyTo(original)
	plan := o.plan("", "put back")
	plan.Notes = []string{"An interrupted replacement had left only its copy, " + o.backup.Name + "."}
	plan.Changes = append(changes(original, wanted), engine.Change{Field: "backup", Old: o.backup.Name})
	if obstacle := needsReplacing(original, wanted); obstacle != "" && !o.force {
		plan.Changes = plan.Changes[len(plan.Changes)-1:]
		plan.DryRun = func(context.Context) error { return o.mayReplace(obstacle) }
		plan.Apply = func(ctx context.Context) error { return errors.Join(o.save(ctx, original), o.mayReplace(obstacle)) }
		return plan
	}
	plan.DryRun = func(ctx context.Context) error { return o.client.TrySave(ctx, o.Ref, wanted) }
	plan.Apply = func(ctx context.Context) error { return o.createOrRestore(ctx, wanted) }
	return plan
}
