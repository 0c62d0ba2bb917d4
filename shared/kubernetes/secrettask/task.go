// Package secrettask is the task that manages one secret, on its own or as one of many.
package secrettask

import (
	"context"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

// Task manages one secret.
type Task struct {
	Spec dataobject.Spec
	sources
	deleteAfter bool
}

// New returns a task for a real cluster.
func New() *Task { return &Task{Spec: dataobject.Spec{Connection: new(kubeapi.Connection)}} }

// Options declares what a user can say about one secret.
func (t *Task) Options() option.Set {
	return t.Spec.Options(append(t.options(), option.Set{
		{
			Name: "type", Into: &t.Spec.Type, AlsoFor: option.EveryState,
			Help: "The secret's type. Omitted, an existing secret keeps its own; a new one is `Opaque`, unless `tls`, " +
				"`docker_registry`, `copy_from` or a lone `.dockercfg` or `.dockerconfigjson` key says otherwise. Only a secret " +
				"of this type is listed or deleted.",
		},
		{
			Name: "decode", Into: &t.Spec.Decode, Default: false, OnlyFor: []string{dataobject.StateList},
			Help: "With `state: list`, also return the values as text, in `decoded`.",
		},
		{
			Name: "delete_after", Into: &t.deleteAfter, Default: false,
			Help: "Remove the files of `files`, `from_env_file` and `tls` after a real run that succeeds. Each must be " +
				"the absolute path of a plain file. With `files_from: controller`, none is removed.",
		},
	}...), t.givesKeys)
}

// Prepare reads the sources before it connects, so that a mistake in one is reported at once.
func (t *Task) Prepare(ctx context.Context, run *engine.Run) error {
	t.Spec.Kind = kubeapi.Secret
	if t.Spec.State == dataobject.StatePresent {
		if t.deleteAfter && run.Files.Disk != nil {
			t.deleteAfter = false
			run.Warn("delete_after removes no file on the controller.")
		}
		if err := t.checkDeletable(run.Files); err != nil {
			return err
		}
		c := &collector{run: run}
		if err := c.collect(ctx, &t.sources); err != nil {
			return err
		}
		t.Spec.Data, t.Spec.Defaults, t.Spec.Versions, t.Spec.TypeIfNew = c.data, c.defaults, c.versions, c.typeIfNew
		if t.Spec.Appends() && t.registries != nil {
			t.Spec.Check = func(current *kubeapi.Object) error { warnOfDroppedRegistries(run, current, t.registries); return nil }
		}
	}
	return t.Spec.Prepare(ctx, run)
}

// Guess is the plan for a secret whose options are not all known yet.
func (t *Task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return t.Spec.Guess(run, worst), nil
}

// Observe plans for the state that the task asks for.
func (t *Task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	plan, err := t.Spec.Observe(ctx, run)
	if t.Spec.State == dataobject.StatePresent && t.deleteAfter {
		plan.Cleanup = t.deleteFiles
	}
	return plan, err
}
