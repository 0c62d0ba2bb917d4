package heatstackinfo

import (
	"context"
	"errors"
	"time"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
)

var outputLookup = module.Lookup{
	Name: "output", Summary: "Read an output of an OpenStack Heat stack", Terms: []string{"name", "output"}, New: newOutputTask,
	Description: "Reads what Heat holds now, in check mode too. It fails if there is no such stack or output.",
	Example:     "lookup('tenon.cloud.output', 'network', 'subnet_id', cloud='lab')",
}

// outputTask reads one output of a stack, or all of them.
type outputTask struct {
	connection     heatapi.Connector
	name, output   string
	timeoutSeconds int

	client *heatapi.Client
}

func newOutputTask() engine.Task { return &outputTask{connection: new(heatapi.Connection)} }

func (t *outputTask) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &t.name, Required: true, Help: "The stack's name or id."},
		{Name: "output", Into: &t.output, Help: "The output's name. Omitted, the result is a mapping of all of them."},
		{Name: "timeout", Into: &t.timeoutSeconds, Default: 3600, Min: 1, Help: "How many seconds to wait for an action that is running on the stack."},
	}, t.connection.Options()...)
}

func (t *outputTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := heatapi.CheckName(t.name); err != nil {
		return err
	}
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *outputTask) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, _ error) {
	outputs, err := stack.ReadOutputs(ctx, t.client, run, t.name, time.Duration(t.timeoutSeconds)*time.Second)
	if err != nil {
		return plan, err
	}
	var found any
	if t.output != "" {
		found, err = outputs.Get(t.output)
	} else if found, err = outputs.All(); err != nil {
		found = placeholder.Text(t.name, "*")
	}
	run.Return(module.LookupKey, mask.Output{Value: found})
	if errors.Is(err, stack.ErrNoStack) {
		return engine.Plan{Missing: err}, nil
	}
	return plan, err
}

func (*outputTask) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return engine.Unread(run, worst, module.LookupKey), nil
}
