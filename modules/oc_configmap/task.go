package occonfigmap

import (
	"context"
	"errors"
	"fmt"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

type task struct {
	spec        dataobject.Spec
	fromFile    map[string]string
	fromLiteral *value.Map
}

func (t *task) Options() option.Set {
	return t.spec.Options(option.Set{
		{Name: "from_literal", Aliases: []string{"data"}, Into: &t.fromLiteral, Placeholders: option.Planned, Help: "Keys and their text."},
		{Name: "from_file", Into: &t.fromFile, Help: "Keys and the files that they hold."},
	}, t.givesKeys)
}

func (t *task) givesKeys() bool {
	return t.fromFile != nil || t.fromLiteral != nil
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) error {
	t.spec.Kind = kubeapi.ConfigMap
	if t.spec.State == dataobject.StatePresent && t.givesKeys() {
		if err := t.readSources(ctx, run); err != nil {
			return err
		}
	}
	return t.spec.Prepare(ctx, run)
}

func (t *task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return t.spec.Guess(run, worst), nil
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	return t.spec.Observe(ctx, run)
}

// readSources fills in the spec's data. It goes on after an error, so that all problems are reported
// at once.
func (t *task) readSources(ctx context.Context, run *engine.Run) error {
	t.spec.Data = dataobject.Data{}
	var problems []error
	for key, v := range t.fromLiteral.All() {
		text, isScalar := value.ScalarText(v)
		if !isScalar {
			problems = append(problems, fmt.Errorf("option from_literal: key %s: %w", key, dataobject.NotText(v)))
		} else if text != v {
			run.Warn("YAML read the value of key %s as %s, so it is stored as %s; put it in quotes.", key, value.Kind(v), text)
		}
		problems = append(problems, t.spec.Data.Add(key, text))
	}
	for key, path := range t.fromFile {
		if _, data, err := run.Files.Open(ctx, path); err != nil {
			problems = append(problems, fmt.Errorf("option from_file: %w", err))
		} else {
			problems = append(problems, t.spec.Data.Add(key, string(data)))
		}
	}
	return errors.Join(problems...)
}
