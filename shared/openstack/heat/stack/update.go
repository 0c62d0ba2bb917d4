package stack

import (
	"context"
	"slices"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
)

func (p *Planner) planUpdate(current *heatapi.Stack, diff *difference, why string) engine.Plan {
	plan := p.newPlan("", "updated")
	plan.Forced = p.forced() || current.Failed()
	plan.Changes, plan.Notes = diff.changes, slices.Concat([]string{why}, diff.notes, p.noWaitNote())
	if p.Converge {
		p.env.Warn("converge can harm a healthy stack: it unplugs ports from their servers, and fails on a security group " +
			"that has its own rules. Use drift: repair in its place.")
	}
	reader, preview := p.newReader(current, diff.stored), &updatePreview{Planner: p, current: current, diff: diff}
	plan.Impact = func(ctx context.Context) (engine.Impact, error) { return p.updateImpact(ctx, reader, diff, preview) }
	plan.DryRun = func(ctx context.Context) error { return preview.get(ctx).refusal }
	plan.Apply = func(ctx context.Context) error { return p.update(ctx, reader, current, diff) }
	return plan
}

func (p *Planner) update(ctx context.Context, reader *evidence.Reader, current *heatapi.Stack, diff *difference) error {
	request := p.updateRequest(current, diff, p.digestsToStore(diff, p.Partial))
	marker, err := p.client.LatestEventID(ctx, current.Ref)
	if err != nil {
		return err
	}
	if err := reader.Recheck(ctx); err != nil {
		return err
	}
	if err := p.startUpdate(ctx, current, diff, request); err != nil {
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
