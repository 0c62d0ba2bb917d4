package stacktask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

// Sources is the option parameters_from: a stack's name and an output's, by parameter.
type Sources map[string][]string

// Option declares parameters_from.
func (s *Sources) Option() option.Option {
	return option.Option{
		Name: "parameters_from", Into: s,
		Help: "Parameters whose values are other stacks' outputs, each as `PARAMETER: [STACK, OUTPUT]`.",
	}
}

// Check refuses an entry that is not a pair.
func (s Sources) Check() error {
	for _, parameter := range slices.Sorted(maps.Keys(s)) {
		if source := s[parameter]; len(source) != 2 || source[1] == "" {
			return fmt.Errorf("option parameters_from: key %s: expected a stack and an output, as in [network, subnet_id]", parameter)
		} else if err := heatapi.CheckName(source[0]); err != nil {
			return fmt.Errorf("option parameters_from: key %s: %w", parameter, err)
		}
	}
	return nil
}

// Stacks names each stack once.
func (s Sources) Stacks() (names []string) {
	for _, source := range s {
		names = append(names, source[0])
	}
	return value.Distinct(names)
}

func (t *Task) validateSources() error {
	if err := t.parametersFrom.Check(); err != nil {
		return err
	}
	for _, parameter := range slices.Sorted(maps.Keys(t.parametersFrom)) {
		if t.sources.Parameters.Get(parameter) != nil {
			return fmt.Errorf("parameter %s is in both parameters and parameters_from; give it once", parameter)
		} else if t.parametersFrom[parameter][0] == t.Spec.Name {
			return fmt.Errorf("option parameters_from: key %s: a stack cannot read its own output", parameter)
		}
	}
	return nil
}

// observePresent reads the other stacks' outputs each time, since a retry may come after they have changed.
func (t *Task) observePresent(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	upstream, err := t.readUpstream(ctx, run)
	if err != nil {
		return engine.Plan{}, fmt.Errorf("option parameters_from: %w", err)
	}
	var missing error
	parameters := value.MapOf()
	for _, parameter := range slices.Sorted(maps.Keys(t.parametersFrom)) {
		source := t.parametersFrom[parameter]
		v, err := upstream[source[0]].Get(source[1])
		if err != nil {
			err = fmt.Errorf("option parameters_from: key %s: %w", parameter, err)
		}
		if err != nil && !errors.Is(err, stack.ErrNoStack) {
			return engine.Plan{}, err
		}
		if missing = cmp.Or(missing, err); placeholder.IsAll(v) { // The output may get another shape, so one placeholder stands for all of it.
			v = placeholder.Find(v)
		}
		parameters.Set(parameter, v)
	}
	if parameters.Len() > 0 {
		t.planner.Inputs = t.Spec.Inputs.WithParameters(parameters)
		template.HideSecrets(run.Secrets, t.planner.Inputs)
	}
	t.planner.AwaitsWrites = run.AwaitsWrites
	plan, err := t.planner.Present(ctx)
	if plan.Apply != nil {
		plan.Missing = cmp.Or(plan.Missing, missing)
	}
	return plan, err
}

func (t *Task) readUpstream(ctx context.Context, run *engine.Run) (map[string]stack.Outputs, error) {
	names := t.parametersFrom.Stacks()
	read := make([]stack.Outputs, len(names))
	err := parallel.Each(ctx, names, func(ctx context.Context, i int, name string) (err error) {
		if t.Sibling != nil && t.Sibling(name) != nil {
			read[i] = t.Sibling(name).outputs
			return nil
		}
		read[i], err = stack.ReadOutputs(ctx, t.Client, run, name, cmp.Or(t.Spec.WaitTimeout, t.Spec.Timeout))
		return err
	})
	byName := map[string]stack.Outputs{}
	for i, name := range names {
		byName[name] = read[i]
	}
	return byName, err
}
