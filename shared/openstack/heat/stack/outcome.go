package stack

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// maxOutcomeReads is how often a task that does not wait may read unexpected inputs before it reports them.
const maxOutcomeReads = 6

// awaitOwnAction waits for this task's create or update, and checks that it succeeded with this task's
// inputs. Only the inputs can tell: of two updates that arrive together, Heat accepts both, and drops
// one without an event.
func (p *Planner) awaitOwnAction(ctx context.Context, watch *heatapi.Watch) error {
	for reads := 1; ; reads++ {
		current, err := p.showOutcome(ctx, watch)
		if err != nil {
			return err
		}
		err = p.checkNotOverwritten(ctx, current)
		if err == nil || current.Status != "UPDATE_IN_PROGRESS" || reads == maxOutcomeReads {
			return err
		}
		// This may be an update of the legacy engine that has yet to make its backup.
		if err := parallel.Sleep(ctx, backupDelay); err != nil {
			return err
		}
	}
}

// showOutcome reads the stack, after its action has ended if the task waits. It fails if the stack failed or was deleted.
func (p *Planner) showOutcome(ctx context.Context, watch *heatapi.Watch) (current *heatapi.Stack, err error) {
	// Someone else may start an action between the end of the wait and the read.
	for current == nil || p.Wait && current.Busy() {
		if p.Wait {
			if err := p.wait(ctx, watch); err != nil {
				return nil, err
			}
		}
		if current, err = p.client.Show(ctx, watch.Ref, true); err != nil {
			return nil, err
		}
	}
	p.onRead(current)
	switch {
	case current.Failed():
		return nil, p.withPlace(p.client.Diagnose(ctx, current))
	case current.Action() == "DELETE":
		return nil, fmt.Errorf("someone else deleted stack %s while it was being deployed", p.Name)
	default:
		return current, nil
	}
}

// checkNotOverwritten fails if the stack has other inputs than this task sent.
func (p *Planner) checkNotOverwritten(ctx context.Context, current *heatapi.Stack) error {
	// The legacy engine shows other inputs until it ends, but lets no other update start.
	if isLegacy, err := p.client.HidesNewInputs(ctx, current); isLegacy || err != nil {
		return err
	}
	stored, err := p.client.Inputs(ctx, current.Ref)
	if err != nil {
		return fmt.Errorf("checking that nobody else updated stack %s meanwhile: %w", p.Name, err)
	}
	template.HideSecrets(p.env.Secrets, stored)
	diff, err := p.compare(ctx, current, stored)
	if err != nil {
		return err
	}
	diff.comparison.AcceptCopiedTypes()
	if !slices.ContainsFunc(diff.comparison.Differences(), func(d template.Difference) bool { return d.Part == template.Registry }) {
		diff.changes = slices.DeleteFunc(diff.changes, func(c engine.Change) bool { return c.Field == template.Registry })
	}
	if len(diff.changes) == 0 {
		return nil
	}
	return fmt.Errorf("someone else updated stack %s meanwhile, and it now differs in its %s; run the task again "+
		"to overwrite their update", p.Name, diff.fields())
}
