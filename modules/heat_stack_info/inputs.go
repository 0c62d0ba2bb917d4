package heatstackinfo

import (
	"context"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// describeInputs adds to a stack's result what comes from its stored inputs.
func (t *task) describeInputs(ctx context.Context, run *engine.Run, stack *heatapi.Stack, result *value.Map) error {
	inputs, err := t.client.Inputs(ctx, stack.Ref)
	if err != nil {
		return err
	}
	template.HideSecrets(run.Secrets, inputs)
	environment := func() *value.Map { return inputs.MaskedEnvironment(stack.ParentID != "") }
	for part, masked := range map[string]func() *value.Map{"template": inputs.MaskedTemplate, "environment": environment, "files": inputs.MaskedFiles} {
		if t.includes(part) {
			result.Set(part, masked())
		}
	}
	if !t.includes("drift") {
		return nil
	}
	reader := evidence.NewReader(t.client, t.connection, stack, inputs)
	report, err := drift.Finder{Heat: t.client, Cloud: t.connection.Cloud(), Stack: stack, Reader: reader, Secrets: run.Secrets}.Find(ctx)
	if err == nil {
		t.drifts.Store(stack.ID, report)
		result.Set("drift", report.Result())
	}
	return err
}

// showDrift shows each stack's table, and returns its counts for the message.
func (t *task) showDrift(run *engine.Run, stacks []*heatapi.Stack) (counts []string) {
	var tables string
	for _, stack := range slices.DeleteFunc(slices.Clone(stacks), func(stack *heatapi.Stack) bool { return stack == nil }) {
		found, _ := t.drifts.Load(stack.ID)
		if report, isChecked := found.(*drift.Report); isChecked {
			counts = append(counts, "Stack "+stack.Name+". "+report.Summary())
			if table := report.Table(); table != "" {
				tables += "Stack " + stack.Name + ". " + table
			}
		}
	}
	run.Show(tables)
	return counts
}
