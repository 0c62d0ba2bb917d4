package ocsecret

import (
	"context"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

type task struct {
	spec dataobject.Spec
	sources
	deleteAfter bool
}

func (t *task) Options() option.Set {
	return t.spec.Options(append(t.options(), option.Set{
		{
			Name: "type", Into: &t.spec.Type,
			Help: "The secret's type. Omitted, an existing secret keeps its own; a new one is `Opaque`, unless `tls`, " +
				"`docker_registry` or a lone `.dockercfg` or `.dockerconfigjson` key says otherwise.",
		},
		{Name: "decode", Into: &t.spec.Decode, Default: false, Help: "With `state: list`, also return the values as text, in `decoded`."},
		{
			Name: "delete_after", Into: &t.deleteAfter, Default: false,
			Help: "Remove the files of `files`, `from_env_file` and `tls` after a real run that succeeds. Each must be " +
				"the absolute path of a plain file.",
		},
	}...))
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) error {
	t.spec.Kind = kubeapi.Secret
	if t.spec.State == dataobject.StatePresent {
		if err := t.checkDeletable(run.Files); err != nil {
			return err
		}
		c := &collector{run: run}
		if err := c.collect(ctx, &t.sources); err != nil {
			return err
		}
		t.spec.Data, t.spec.Defaults, t.spec.TypeIfNew = c.data, c.defaults, c.typeIfNew
	}
	return t.spec.Prepare(ctx, run)
}

func (t *task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return t.spec.Guess(run, worst), nil
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	plan, err := t.spec.Observe(ctx, run)
	if t.spec.State == dataobject.StatePresent && t.deleteAfter {
		plan.Cleanup = t.deleteFiles
	}
	return plan, err
}
