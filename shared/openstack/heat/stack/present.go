package stack

import (
	"context"
	"fmt"
	"net/http"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Present plans the stack's creation or update.
func (p *Planner) Present(ctx context.Context) (engine.Plan, error) {
	for {
		current, stored, err := p.read(ctx)
		if err != nil {
			return engine.Plan{}, err
		}
		if current == nil {
			return p.planCreate(ctx)
		}
		diff, err := p.compare(ctx, current, stored)
		if err != nil {
			return engine.Plan{}, err
		}
		if !current.Busy() {
			return p.planIdle(ctx, current, diff)
		}
		// If the running action already has the desired inputs, its result is this task's result. Any
		// other action must end first, since an update would silently cancel it.
		alreadyUnderWay := (current.Action() == "CREATE" || current.Action() == "UPDATE") && (len(diff.changes) == 0 || p.KeepExisting)
		if alreadyUnderWay && !p.Wait && !p.forced() {
			return p.newPlan("is "+current.Status, ""), nil
		}
		ended, err := p.awaitRunningAction(ctx, current.Ref)
		if err != nil && !alreadyUnderWay {
			err = fmt.Errorf("nothing was sent, because an earlier action must end first: %w", err)
		}
		if err != nil {
			return engine.Plan{}, err
		}
		if alreadyUnderWay && ended.Failed() {
			return engine.Plan{}, p.reportFailure(ctx, ended)
		}
	}
}

// read returns the stack and its inputs, or nil if there is none.
func (p *Planner) read(ctx context.Context) (current *heatapi.Stack, stored template.Inputs, err error) {
	ref, err := p.client.Find(ctx, p.Name)
	if ref != nil {
		err = parallel.All(ctx,
			func(ctx context.Context) (err error) { current, err = p.client.Show(ctx, *ref, true); return err },
			func(ctx context.Context) (err error) { stored, err = p.client.Inputs(ctx, *ref); return err },
		)
	}
	switch {
	case ref != nil && transport.Status(err) == http.StatusNotFound: // The stack was deleted or purged during the reads.
		return nil, stored, fmt.Errorf("%w; %w", err, transport.ErrConflict)
	case err != nil:
		return nil, stored, err
	case current != nil && current.Deleted() && heatapi.IsID(p.Name):
		current = nil
	case current != nil && current.Deleted():
		return nil, stored, transport.ErrConflict // Heat frees the name in a moment.
	}
	if err := p.generateInputs(current); err != nil {
		return nil, stored, err
	}
	template.HideSecrets(p.env.Secrets, stored, p.Inputs)
	p.onRead(current)
	return current, stored, nil
}

// planIdle plans for a stack on which no action is running.
func (p *Planner) planIdle(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	unchanged := p.newPlan("is deployed", "")
	differs := len(diff.changes) > 0
	switch {
	case current.Failed():
		return p.planRepair(ctx, current, diff)
	case differs && p.KeepExisting:
		unchanged.Notes = []string{"It differs in its " + diff.fields() + ", and is left alone because update is False."}
		return unchanged, nil
	case current.Action() == "SUSPEND" && (differs || p.forced()):
		return unchanged, fmt.Errorf("stack %s is suspended, so Heat cannot update it; resume it first", p.Name)
	case current.Action() == "SUSPEND":
		p.env.Warn("Stack %s is suspended.", p.Name)
		return unchanged, nil
	case differs:
		return p.planUpdate(current, diff, "It differed in its "+diff.fields()+"."), nil
	case p.forced():
		diff.addStatusChange(current)
		return p.planUpdate(current, diff, "No input differed; force or converge asks for an update regardless."), nil
	default:
		return unchanged, nil
	}
}

// planRepair plans for a stack whose last action failed.
func (p *Planner) planRepair(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	failure := p.client.Diagnose(ctx, current)
	switch {
	case p.KeepExisting:
		return engine.Plan{}, fmt.Errorf("%w; set update: True to update it again", failure)
	case p.OnFailed == OnFailedFail:
		return engine.Plan{}, fmt.Errorf("%w; set on_failed: update to update it again", failure)
	case current.Action() == "DELETE" || current.Action() == "SUSPEND":
		return engine.Plan{}, fmt.Errorf("%w; Heat cannot update it from there, so delete or resume it first", failure)
	}
	note := "It was " + current.Status + "." // The old cause may quote a hidden value that this task does not know.
	if p.OnFailed == OnFailedRecreate {
		switch neverCompleted, err := p.client.NeverCompleted(ctx, current.Ref); {
		case err != nil:
			return engine.Plan{}, err
		case neverCompleted:
			return p.planRecreate(ctx, current, diff.stored, note)
		}
		note += " It is not recreated, since it may once have been complete."
	}
	diff.addStatusChange(current)
	return p.planUpdate(current, diff, note), nil
}
