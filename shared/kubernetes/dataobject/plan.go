package dataobject

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

func (o *observation) planList() engine.Plan {
	if o.current != nil && !o.selects(o.current) {
		o.returnObject(nil)
		return engine.Plan{Subject: o.String(), State: "does not have the labels or the type that the task selects"}
	}
	o.returnObject(o.current)
	if o.current != nil {
		return engine.Plan{Subject: o.String(), State: "exists"}
	}
	if o.backup != nil {
		o.run.Warn("A replacement of %s was interrupted; state present puts it back from %s.", o.Ref, o.backup.ref.Name)
	}
	return engine.Plan{Subject: o.String(), State: "is absent"}
}

func (o *observation) planAbsent() (engine.Plan, error) {
	found := o.current
	if found == nil && o.backup != nil {
		found = o.backup.original
	}
	switch {
	case found == nil && o.labelSelector.Value != nil:
		note := fmt.Sprintf("label_selector applies only to that name; to delete all that it selects, give the name '%s'.", anyName)
		return engine.Plan{Subject: o.String(), State: "is absent", Notes: []string{note}}, nil
	case found == nil:
	case !o.matchesSelector(found):
		return engine.Plan{Subject: o.String(), State: "does not match the label selector, so it is left alone"}, nil
	case o.mismatch(found) != "":
		return engine.Plan{}, fmt.Errorf("%s differs from the task in its %s, so it was not deleted; to delete it anyway, leave out labels and type", o.Ref, o.mismatch(found))
	}
	return o.planDelete(), nil
}

func (o *observation) planDelete() engine.Plan {
	plan := engine.Plan{Subject: o.String(), State: "is absent", Verb: "deleted", Destroys: engine.Delete}
	needsDelete := o.current != nil && !o.current.IsTerminating()
	hasFinalizers := o.current != nil && len(o.current.Metadata.Finalizers) > 0
	if hasFinalizers {
		plan.State = "is being deleted"
		o.run.Warn("%s stays until its finalizers are removed: %s.", o.Ref, strings.Join(o.current.Metadata.Finalizers, ", "))
	}
	if !needsDelete && o.backup == nil {
		return plan
	}
	plan.Changes = []engine.Change{{Field: o.kindField(), Old: mask.Verbatim{Value: o.Name}}}
	if data := DataOf(o.current); len(data) > 0 {
		plan.Changes = append(plan.Changes, dataChange(o.Kind, data, nil))
	}
	plan.DryRun = func(ctx context.Context) error { return o.client.DryRunDelete(ctx, o.Ref) }
	plan.Apply = func(ctx context.Context) error {
		// The backup is deleted first. If only it remained, a later run would restore the object.
		if err := o.deleteBackup(ctx); err != nil || !needsDelete {
			return err
		}
		err := o.client.Delete(ctx, o.Ref, o.current)
		if err == nil && !hasFinalizers {
			o.returnObject(nil)
		}
		return err
	}
	return plan
}

func (o *observation) planPresent() (plan engine.Plan, err error) {
	from := o.current
	if from == nil && o.backup != nil {
		from = o.backup.original
	}
	if from != nil && o.Check != nil {
		if err := o.Check(from); err != nil {
			return plan, err
		}
	}
	o.planned, err = o.desired(from)
	switch {
	case err != nil:
		return plan, err
	case from == nil:
		return o.planCreate(), nil
	case o.current == nil:
		return o.planRestore(), nil
	case o.current.IsTerminating():
		return engine.Plan{}, fmt.Errorf("%s is being deleted; run the task again after its finalizers have been removed", o.Ref)
	default:
		return o.planUpdate()
	}
}

func (o *observation) planCreate() engine.Plan {
	created := engine.Change{Field: o.kindField(), New: mask.Verbatim{Value: o.Name}}
	return o.planSave("created", o.planned, slices.Insert(changes(nil, o.planned), 0, created))
}

func (o *observation) planUpdate() (engine.Plan, error) {
	desired := o.planned
	if o.Type == "" && o.TypeIfNew != "" && desired.Type != o.TypeIfNew {
		o.run.Warn("%s keeps its type %s, though its data suits %s; to change that, set type and force.", o.Ref, desired.Type, o.TypeIfNew)
	}
	if reason := reasonToReplace(o.current, desired); reason != "" {
		return o.planReplace(desired, reason)
	}
	if found := changes(o.current, desired); len(found) > 0 {
		return o.planSave("updated", desired, found), nil
	}
	if o.backup != nil && o.backup.isStale(o.current) {
		return engine.Plan{
			Subject: o.String(),
			Verb:    "rid of the copy that an interrupted replacement left",
			Changes: []engine.Change{o.backup.removal()},
			Apply:   o.deleteBackup,
		}, nil
	}
	return engine.Plan{Subject: o.String(), State: "is as described"}, nil
}

func (o *observation) planSave(verb string, desired *kubeapi.Object, found []engine.Change) engine.Plan {
	return engine.Plan{
		Subject: o.String(),
		Verb:    verb,
		Changes: found,
		DryRun:  func(ctx context.Context) error { return o.client.DryRunSave(ctx, o.Ref, desired) },
		Apply:   func(ctx context.Context) error { return o.save(ctx, desired) },
	}
}

// kindField is the field of a diff that shows that the object is created or deleted: "secret".
func (o *observation) kindField() string { return strings.ToLower(string(o.Kind)) }

// save writes the object and then deletes its backup, which is no longer needed.
func (o *observation) save(ctx context.Context, object *kubeapi.Object) error {
	saved, err := o.client.Save(ctx, o.Ref, object)
	if err != nil {
		return err
	}
	o.latest = saved
	o.returnObject(saved)
	if err := o.deleteBackup(ctx); !errors.Is(err, transport.ErrConflict) {
		return err
	}
	return nil // Another run has deleted the backup, or has stored its own.
}

// deleteBackup does nothing if there is no backup.
func (o *observation) deleteBackup(ctx context.Context) error {
	if o.backup == nil {
		return nil
	}
	return o.client.Delete(ctx, o.backup.ref, o.backup.stored)
}

// inSequence joins two steps of a plan. The first may be nil.
func inSequence(first, second func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if first != nil {
			if err := first(ctx); err != nil {
				return err
			}
		}
		return second(ctx)
	}
}
