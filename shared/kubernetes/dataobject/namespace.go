package dataobject

import (
	"context"
	"slices"

	"tenon/shared/base/mask"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// withNamespace has the plan for a new object create its namespace first, if that is missing.
func (o *observation) withNamespace(ctx context.Context, plan engine.Plan) (engine.Plan, error) {
	if !o.createNamespace || o.current != nil {
		return plan, nil
	}
	ref := kubeapi.Ref{Kind: kubeapi.Namespace, Name: o.Namespace}
	found, err := o.client.Get(ctx, ref)
	if found != nil || kubeapi.IsForbidden(err) { // A user who may not read namespaces can have rights only in one that exists.
		return plan, nil
	}
	plan.Changes = slices.Insert(plan.Changes, 0, engine.Change{Field: "namespace", New: mask.Verbatim{Value: o.Namespace}})
	plan.Notes = append(plan.Notes, "Its namespace is new, and until that exists the server cannot check the object.")
	plan.DryRun = func(ctx context.Context) error {
		return ignoreAlreadyExists(o.client.DryRunSave(ctx, ref, kubeapi.NewObject(ref)))
	}
	plan.Apply = inSequence(func(ctx context.Context) error {
		_, err := o.client.Save(ctx, ref, kubeapi.NewObject(ref))
		return ignoreAlreadyExists(err)
	}, plan.Apply)
	return plan, err
}

func ignoreAlreadyExists(err error) error {
	if kubeapi.IsAlreadyExists(err) {
		return nil
	}
	return err
}
