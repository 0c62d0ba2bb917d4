package dataobject

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// restoreTimeout limits the time to restore the old object, which goes on even after a signal.
const restoreTimeout = 20 * time.Second

// reasonToReplace says why the server would refuse an update. It returns "" if an update will do.
func reasonToReplace(current, desired *kubeapi.Object) string {
	switch {
	case current.Type != desired.Type:
		return fmt.Sprintf("its type cannot change from %s to %s", current.Type, desired.Type)
	case current.Immutable && (!desired.Immutable || !maps.Equal(DataOf(current), DataOf(desired))):
		return "it is immutable"
	default:
		return ""
	}
}

func (o *observation) needsForceError(reason string) error {
	return fmt.Errorf("%s cannot be updated, because %s; set force to delete it and create it again", o.Ref, reason)
}

func (o *observation) planReplace(desired *kubeapi.Object, reason string) (engine.Plan, error) {
	if !o.force {
		return engine.Plan{}, o.needsForceError(reason)
	}
	if len(o.current.Metadata.Finalizers) > 0 {
		return engine.Plan{}, fmt.Errorf("%s cannot be replaced, because finalizers would hold up its deletion; remove them first", o.Ref)
	}
	return engine.Plan{
		Subject:  o.String(),
		Verb:     "replaced",
		Destroys: engine.Replace,
		Changes:  changes(o.current, desired),
		DryRun:   func(ctx context.Context) error { return o.dryRunReplace(ctx, desired) },
		Apply:    func(ctx context.Context) error { return o.replace(ctx, desired) },
	}, nil
}

// dryRunReplace asks whether the server would accept each step of a replacement.
func (o *observation) dryRunReplace(ctx context.Context, desired *kubeapi.Object) error {
	// The server validates a new object before it checks the name, so AlreadyExists means it is valid.
	if err := ignoreAlreadyExists(o.client.DryRunSave(ctx, o.Ref, desired.AsNew())); err != nil {
		return err
	}
	backup := newBackup(o.Ref, o.current)
	if err := ignoreAlreadyExists(o.client.DryRunSave(ctx, backup.ref, backup.stored)); err != nil {
		return fmt.Errorf("keeping a copy of %s: %w", o.Ref, err)
	}
	if err := o.client.DryRunDelete(ctx, o.Ref); err != nil {
		return err
	}
	return o.client.DryRunDelete(ctx, backup.ref)
}

// replace backs up the current object, deletes it, creates the desired one and deletes the backup.
// Whichever step fails, the data is still in the cluster.
func (o *observation) replace(ctx context.Context, desired *kubeapi.Object) error {
	if err := o.dryRunReplace(ctx, desired); err != nil {
		return err
	}
	if err := o.ensureBackup(ctx); err != nil {
		return err
	}
	if err := o.client.Delete(ctx, o.Ref, o.current); err != nil {
		return err
	}
	return o.createOrRestore(ctx, desired)
}

// ensureBackup stores a backup of the current object, unless that version has one already.
func (o *observation) ensureBackup(ctx context.Context) (err error) {
	if o.backup != nil && o.backup.matches(o.current) {
		return nil
	}
	if err := o.deleteBackup(ctx); err != nil {
		return err
	}
	o.backup = newBackup(o.Ref, o.current)
	o.backup.stored, err = o.client.Save(ctx, o.backup.ref, o.backup.stored)
	return err
}

// createOrRestore creates the desired object. If that fails, it restores the old one from the backup.
func (o *observation) createOrRestore(ctx context.Context, desired *kubeapi.Object) error {
	createErr := o.save(ctx, desired.AsNew())
	if createErr == nil || errors.Is(createErr, transport.ErrConflict) {
		return createErr
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTimeout)
	defer cancel()
	switch restoreErr := o.save(ctx, o.backup.original); {
	case restoreErr == nil:
		// The create certainly failed. Its error is not wrapped, so that the engine does not retry it.
		return fmt.Errorf("%s; the old one was put back", createErr.Error())
	case kubeapi.IsAlreadyExists(restoreErr) && errors.Is(createErr, transport.ErrUnconfirmed):
		return createErr // The create may have succeeded. The engine observes again to find out.
	default:
		return fmt.Errorf("%w; the old one is kept in %s, from which the next run puts it back", createErr, o.backup.ref.Name)
	}
}

// planRestore plans for an object that an interrupted replacement deleted and did not create again.
func (o *observation) planRestore() engine.Plan {
	original, desired := o.backup.original, o.planned
	plan := engine.Plan{
		Subject: o.String(),
		Verb:    "put back",
		Notes:   []string{"An interrupted replacement had left only its copy, " + o.backup.ref.Name + "."},
	}
	if reason := reasonToReplace(original, desired); reason != "" && !o.force {
		// The old object is restored unchanged, and the task then fails as it would have with it there.
		o.planned, plan.Changes = original, []engine.Change{o.backup.removal()}
		plan.DryRun = func(context.Context) error { return o.needsForceError(reason) }
		plan.Apply = func(ctx context.Context) error { return errors.Join(o.save(ctx, original), o.needsForceError(reason)) }
		return plan
	}
	plan.Changes = append(changes(original, desired), o.backup.removal())
	plan.DryRun = func(ctx context.Context) error { return o.client.DryRunSave(ctx, o.Ref, desired) }
	plan.Apply = func(ctx context.Context) error { return o.createOrRestore(ctx, desired) }
	return plan
}
