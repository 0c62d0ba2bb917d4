package dataobject

import (
	"context"
	"errors"
	"fmt"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// observation is a copy of a Spec, together with what the cluster holds for it.
type observation struct {
	Spec
	run *engine.Run
	// isOneOfMany marks one object of a selection by labels. It returns no result, since the selection does.
	isOneOfMany bool

	// current is nil if the object does not exist. latest starts as the same, and follows each write.
	current, latest *kubeapi.Object
	// backup is nil unless a replacement is running or was interrupted.
	backup *backup
	// planned is what the plan makes of the object, or nil if it leaves none.
	planned *kubeapi.Object
	due     dueRestart
}

// Observe reads the object and its backup, and plans for the state that the task asks for.
func (s *Spec) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, err error) {
	o := &observation{Spec: *s, run: run}
	run.Return("state", mask.Verbatim{Value: s.State})
	if s.Name == "" {
		return o.observeSelection(ctx)
	}
	o.Snapshot.dropPlan(o.client, o.Ref)
	if err := o.read(ctx); err != nil {
		return plan, err
	}
	if s.State == StateList {
		return o.planList(), nil
	}
	o.returnObject(o.current)
	if s.State == StateAbsent {
		plan, err = o.planAbsent()
	} else {
		plan, err = o.observePresent(ctx)
	}
	if err != nil || plan.Apply == nil {
		return plan, err
	}
	plan.Impact = o.impact(plan)
	if plan.Missing == nil {
		plan.Foresee = o.foresee
	}
	return o.withFreshRetries(plan), nil
}

// withFreshRetries makes sure that the engine's next observation does not come from the snapshot.
func (o *observation) withFreshRetries(plan engine.Plan) engine.Plan {
	forget := func(context.Context) error { o.Snapshot.forget(o.client, o.Ref); return nil }
	plan.Apply = inSequence(forget, plan.Apply)
	if dryRun := plan.DryRun; dryRun != nil {
		plan.DryRun = func(ctx context.Context) error {
			err := dryRun(ctx)
			if errors.Is(err, transport.ErrConflict) {
				o.Snapshot.forget(o.client, o.Ref)
			}
			return err
		}
	}
	return plan
}

func (o *observation) observePresent(ctx context.Context) (engine.Plan, error) {
	if o.copyFrom != nil {
		if exists, err := o.copySource(ctx); err != nil || !exists {
			return o.planWithout(fmt.Errorf("there is no %s to copy", o.copyFrom.For(o.Ref))), err
		}
	}
	if o.current == nil && o.backup == nil && o.Data == nil && len(o.removeKeys) > 0 { // Its name may be misspelt.
		return o.planWithout(fmt.Errorf("there is no %s to remove keys from", o.Ref)), nil
	}
	plan, err := o.planPresent()
	if err == nil {
		plan, err = o.withRestart(plan)
	}
	if !o.Data.isKnown() { // The server would judge the placeholder, and not the value.
		plan.DryRun, plan.Notes = nil, append(plan.Notes, "Some of its values are not known yet.")
	}
	if err != nil {
		return plan, err
	}
	return o.withNamespace(ctx, plan)
}

// planWithout is the plan for a task that lacks something which an earlier task may yet create.
func (o *observation) planWithout(missing error) engine.Plan {
	plan := engine.Plan{
		Subject: o.String(), Verb: "written", Changes: []engine.Change{{Field: "data", New: "(not known yet)"}},
		Missing: missing, Apply: func(context.Context) error { return missing },
	}
	if o.force && o.current != nil {
		plan.Destroys = engine.Replace
	}
	o.due.workloads, _ = parseWorkloads(o.Namespace, o.restart) // Prepare has checked them.
	return plan
}

// Guess is the plan for an object whose options are not all known yet.
func (s *Spec) Guess(run *engine.Run, worst engine.Plan) engine.Plan {
	if s.State == StateList {
		return engine.Unread(run, worst, "module_results")
	}
	return worst
}

func (o *observation) read(ctx context.Context) error {
	listed, err := o.Snapshot.covering(ctx, o.client, o.Ref)
	if err != nil {
		return err
	}
	var copied *kubeapi.Object
	if listed != nil {
		o.current, copied = listed[o.Name], listed[backupRef(o.Ref).Name]
	} else {
		err = parallel.All(ctx,
			func(ctx context.Context) (err error) { o.current, err = o.client.Get(ctx, o.Ref); return err },
			func(ctx context.Context) (err error) { copied, err = readBackup(ctx, o.client, o.Ref); return err },
		)
	}
	o.latest = o.current
	o.maskValues(o.run, DataOf(o.current))
	o.maskValues(o.run, DataOf(copied))
	if err == nil && copied != nil {
		o.backup, err = parseBackup(o.Ref, copied)
	}
	return err
}
