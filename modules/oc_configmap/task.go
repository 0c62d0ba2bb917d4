package occonfigmap

import (
	"context"
	"errors"
	"fmt"

	"tenon/shared/keyed"
	"tenon/shared/option"
	"tenon/shared/reconcile"
)

type task struct {
	spec                  keyed.Spec
	fromFile, fromLiteral map[string]string
}

func (t *task) Options() option.Set {
	return t.spec.Options(option.Set{
		{Name: "from_literal", Aliases: []string{"data"}, Into: &t.fromLiteral, Help: "Keys and their text."},
		{Name: "from_file", Into: &t.fromFile, Help: "Keys and the files that they hold."},
	})
}

func (t *task) Observe(ctx context.Context, run *reconcile.Run) (reconcile.Plan, error) {
	t.spec.Kind = keyed.ConfigMap
	if t.spec.State == "present" && t.spec.Data == nil && (t.fromFile != nil || t.fromLiteral != nil) {
		if err := t.gather(ctx, run); err != nil {
			return reconcile.Plan{}, err
		}
	}
	return t.spec.Observe(ctx, run)
}

func (t *task) gather(ctx context.Context, run *reconcile.Run) error {
	t.spec.Data = keyed.Data{}
	var problems []error
	for key, text := range t.fromLiteral {
		problems = append(problems, t.spec.Add(key, text))
	}
	for key, path := range t.fromFile {
		if _, data, err := run.Files.Open(ctx, path); err != nil {
			problems = append(problems, fmt.Errorf("option from_file: %w", err))
		} else {
			problems = append(problems, t.spec.Add(key, string(data)))
		}
	}
	return errors.Join(problems...)
}
