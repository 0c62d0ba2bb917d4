package dataobject

import (
	"context"
	"fmt"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// observation is a Spec together with what the cluster holds for it.
type observation struct {
	*Spec
	run *engine.Run
	// current is nil if the object does not exist.
	current *kubeapi.Object
	// backup is nil unless a replacement is running or was interrupted.
	backup *backup
}

// Observe reads the object and its backup, and plans for the state that the task asks for.
func (s *Spec) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	o := &observation{Spec: s, run: run}
	run.Return("state", mask.Verbatim{Value: s.State})
	if s.Name == "" {
		return o.listNamespace(ctx)
	}
	if err := o.read(ctx); err != nil {
		return engine.Plan{}, err
	}
	o.returnObject(o.current)
	switch s.State {
	case StateList:
		return o.planList(), nil
	case StateAbsent:
		return o.planAbsent(), nil
	default:
		plan, err := o.planPresent()
		if !s.Data.isKnown() { // The server would judge the placeholder, and not the value.
			plan.DryRun, plan.Notes = nil, append(plan.Notes, "Some of its values are not known yet.")
		}
		return plan, err
	}
}

// Guess is the plan for an object whose options are not all known yet.
func (s *Spec) Guess(run *engine.Run, worst engine.Plan) engine.Plan {
	if s.State == StateList {
		return engine.Unread(run, worst, "module_results")
	}
	return worst
}

func (o *observation) read(ctx context.Context) error {
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { o.current, err = o.client.Get(ctx, o.Ref); return err },
		func(ctx context.Context) (err error) { o.backup, err = readBackup(ctx, o.client, o.Ref); return err },
	)
	if err != nil {
		return err
	}
	o.maskValues(o.run, DataOf(o.current))
	if o.backup != nil {
		o.maskValues(o.run, DataOf(o.backup.original))
	}
	return nil
}

func (o *observation) listNamespace(ctx context.Context) (engine.Plan, error) {
	objects, err := o.client.List(ctx, o.Kind, o.Namespace)
	if err != nil {
		return engine.Plan{}, err
	}
	o.returnList(objects)
	return engine.Plan{Subject: "Namespace " + o.Namespace, State: fmt.Sprintf("holds %d", len(objects))}, nil
}
