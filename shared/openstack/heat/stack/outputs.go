package stack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// ErrNoStack is the cause of an error for the outputs of a stack that does not exist.
var ErrNoStack = errors.New("there is no stack")

// Outputs is a stack's outputs as they are or, after a plan that was not applied, as they would be.
type Outputs struct {
	Name string
	// Current is nil if the stack does not exist.
	Current *heatapi.Stack
	// forecast is nil unless a write is pending.
	forecast *value.Map
}

// Foresee returns the outputs after a write, and leaves them for the later tasks of a check run. If an earlier task
// foresaw different outputs, all become unknown, because no plan covers both writes in a row.
func (o Outputs) Foresee(client *heatapi.Client, run *engine.Run, impact engine.Impact) Outputs {
	// A step for any resource at all comes from a template that is not known, which may have other outputs too.
	mayHaveOthers := slices.ContainsFunc(impact.Steps, func(step engine.Step) bool { return step.Name == engine.Any })
	outputs := impact.Outputs.Clone()
	if earlier := o.foreseenEarlier(client, run); earlier != nil && !value.Equal(earlier.Map("outputs"), outputs) {
		for name, v := range outputs.All() {
			outputs.Set(name, placeholder.Shaped(v, placeholder.Text(o.Name, name)))
		}
	}
	o.forecast = value.MapOf("since", o.Current.Version(), "outputs", outputs, "deleted", impact.Action == engine.Delete, "open", mayHaveOthers)
	run.Forecast(client.Identify(o.Name), mask.Output{Value: o.forecast})
	return o
}

// IsForeseen tells whether an earlier task of the run would have written to the stack.
func (o Outputs) IsForeseen(client *heatapi.Client, run *engine.Run) bool {
	return o.foreseenEarlier(client, run) != nil
}

// foreseenEarlier ignores a forecast for a stack that has changed since.
func (o Outputs) foreseenEarlier(client *heatapi.Client, run *engine.Run) *value.Map {
	if forecast := run.Forecasts.Map(client.Identify(o.Name)); forecast.Text("since") == o.Current.Version() {
		return forecast
	}
	return nil
}

// ReadOutputs waits for an action that is running, since the outputs are in flux until it ends.
func ReadOutputs(ctx context.Context, client *heatapi.Client, run *engine.Run, name string, timeout time.Duration) (Outputs, error) {
	o, waiter := Outputs{Name: name}, NewPlanner(Spec{Name: name, Timeout: timeout}, client, run.Env)
	current, err := client.FindAndShow(ctx, name, true)
	for err == nil && current != nil && current.Busy() {
		if _, err = waiter.awaitRunningAction(ctx, current.Ref); err == nil {
			current, err = client.Show(ctx, current.Ref, true)
		}
	}
	if err != nil && !heatapi.IsNotFound(err) {
		return o, err
	}
	if err == nil && current.Exists() {
		o.Name, o.Current = current.Name, current
	}
	if o.forecast = o.foreseenEarlier(client, run); o.forecast == nil && o.Current != nil && o.Current.Failed() {
		run.Warn("Stack %s is %s, so its outputs may be out of date.", o.Name, o.Current.Status)
	}
	return o, nil
}

// Result is the keys of a task's result that a forecast changes.
func (o Outputs) Result() *value.Map {
	outputs, err := o.All()
	result := value.MapOf()
	result.SetIf(err == nil, "outputs", value.Rebuild(outputs, func(v any) any { return mask.Output{Value: v} }))
	return result
}

// All returns each output by its name.
func (o Outputs) All() (*value.Map, error) {
	switch {
	case o.forecast.Get("deleted") == true:
		return nil, fmt.Errorf("stack %s is set to be deleted", o.Name)
	case o.forecast != nil:
		return o.forecast.Map("outputs"), nil
	case o.Current == nil:
		return nil, fmt.Errorf("%w %s", ErrNoStack, o.Name)
	default:
		return o.Current.ResolvedOutputs(), nil
	}
}

// Get returns one output. With ErrNoStack it returns a placeholder, for a check run to go on with.
func (o Outputs) Get(name string) (any, error) {
	all, err := o.All()
	if err != nil || !all.Has(name) && o.forecast.Get("open") == true {
		return placeholder.Text(o.Name, name), err
	}
	for i := 0; o.forecast == nil && i < len(o.Current.Outputs); i++ {
		switch output := o.Current.Outputs[i]; {
		case output.Key != name:
		case output.Error != "":
			return nil, fmt.Errorf("stack %s: Heat could not work out output %s: %s", o.Name, name, output.Error)
		case output.Value == nil && o.Current.Failed():
			return nil, fmt.Errorf("stack %s is %s, and its output %s has no value", o.Name, o.Current.Status, name)
		}
	}
	if !all.Has(name) {
		return nil, fmt.Errorf("stack %s: %w", o.Name, option.Unknown("output", name, all.Keys()))
	}
	return all.Get(name), nil
}
