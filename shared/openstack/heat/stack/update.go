package stack

import (
	"context"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

func (p *Planner) planUpdate(current *heatapi.Stack, diff *difference, why string) engine.Plan {
	plan := p.newPlan("", "updated")
	plan.Forced = p.forced() || current.Failed()
	plan.Changes, plan.Notes = diff.changes, slices.Concat([]string{why}, diff.notes, p.noWaitNote())
	// The impact and the dry run share one preview.
	var once parallel.Once[heatapi.Preview]
	preview := func(ctx context.Context) (heatapi.Preview, error) {
		return once.Get(ctx, func() (heatapi.Preview, error) { return p.previewUpdate(ctx, current, diff) })
	}
	plan.Impact = func(ctx context.Context) (engine.Impact, error) {
		steps, err := p.updateSteps(ctx, current, diff, preview)
		return p.impact(engine.Update, steps), err
	}
	plan.DryRun = func(ctx context.Context) error {
		_, err := preview(ctx)
		return p.previewError("updating", err)
	}
	plan.Apply = func(ctx context.Context) error { return p.update(ctx, current, diff) }
	return plan
}

func (p *Planner) previewUpdate(ctx context.Context, current *heatapi.Stack, diff *difference) (heatapi.Preview, error) {
	request := p.updateRequest(current, diff, "")
	if preview, err := p.client.PreviewUpdate(ctx, current.Ref, request, true); err == nil {
		return preview, nil
	}
	// Heat previews nested stacks with their references unresolved, which makes some of them fail.
	return p.client.PreviewUpdate(ctx, current.Ref, request, false)
}

func (p *Planner) update(ctx context.Context, current *heatapi.Stack, diff *difference) error {
	request := p.updateRequest(current, diff, p.digestsToStore(diff, p.Partial))
	marker, err := p.client.LatestEventID(ctx, current.Ref)
	if err != nil {
		return err
	}
	// Heat has no conditional update. Reading the status once more makes it less likely that this
	// update cancels one that someone else has just started.
	if now, err := p.client.Show(ctx, current.Ref, false); err != nil {
		return err
	} else if now.Status != current.Status {
		return transport.ErrConflict
	}
	if err := p.client.Update(ctx, current.Ref, request); err != nil {
		return p.writeError("updating", explainEncryption(diff, err))
	}
	return p.awaitOwnAction(ctx, p.watch(current.Ref, marker))
}

func (p *Planner) updateRequest(current *heatapi.Stack, diff *difference, digests string) heatapi.Update {
	definition := p.definition(diff, digests)
	// A full update clears the tags unless it repeats them, and a partial one keeps them unless it sends none.
	if p.Tags == nil && len(current.Tags) > 0 {
		definition.Tags = current.Tags
	} else if p.Partial && len(current.Tags) > 0 {
		definition.Tags = p.Tags
	}
	return heatapi.Update{Definition: definition, Partial: p.Partial, ClearParameters: p.ClearParameters, Converge: p.Converge}
}
