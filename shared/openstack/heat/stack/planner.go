// Package stack plans a Heat stack's creation, update and deletion, for every module that keeps one.
package stack

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Planner plans the writes that make a stack match a Spec.
type Planner struct {
	Spec
	// OnRead receives the stack each time that it is read, or nil if there is none. It may be nil.
	OnRead func(*heatapi.Stack)
	// Generator is nil unless the module generates the stack's inputs.
	Generator Generator

	client   *heatapi.Client
	env      *runenv.Env
	deadline time.Time
}

// Generator is a module that makes a stack's inputs from its own options. Its methods are given a
// nil stack when there is none.
type Generator interface {
	// Inputs returns the desired inputs, or refuses to touch the current stack.
	Inputs(current *heatapi.Stack) (template.Inputs, error)
	// Revise returns other desired inputs, if the differences call for them.
	Revise(current *heatapi.Stack, changes []engine.Change) (_ template.Inputs, revised bool)
	// Describe restates the differences in the module's own terms. It must not drop them all.
	Describe(current *heatapi.Stack, changes []engine.Change) []engine.Change
}

// NewPlanner returns a planner whose timeout starts now.
func NewPlanner(spec Spec, client *heatapi.Client, env *runenv.Env) *Planner {
	return &Planner{Spec: spec, client: client, env: env, deadline: time.Now().Add(spec.Timeout)}
}

func (p *Planner) onRead(stack *heatapi.Stack) {
	if p.OnRead != nil {
		p.OnRead(stack)
	}
}

func (p *Planner) generateInputs(current *heatapi.Stack) (err error) {
	if p.Generator != nil {
		p.Inputs, err = p.Generator.Inputs(current)
	}
	return err
}

func (p *Planner) newPlan(state, verb string) engine.Plan {
	return engine.Plan{Subject: "Stack " + p.Name, State: state, Verb: verb}
}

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
			return p.planSettled(ctx, current, diff)
		}
		// If the running action already has the desired inputs, its result is this task's result. Any
		// other action must end first, since an update would silently cancel it.
		joining := (current.Action() == "CREATE" || current.Action() == "UPDATE") && (len(diff.changes) == 0 || p.KeepExisting)
		if joining && !p.Wait && !p.forced() {
			return p.newPlan("is "+current.Status, ""), nil
		}
		ended, err := p.waitForRunningAction(ctx, current.Ref)
		if err != nil && !joining {
			err = fmt.Errorf("nothing was sent, because an earlier action must end first: %w", err)
		}
		if err != nil {
			return engine.Plan{}, err
		}
		if joining && ended.Failed() {
			return engine.Plan{}, p.failure(ctx, ended)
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

// planSettled plans for a stack on which no action is running.
func (p *Planner) planSettled(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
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
		diff.changeStatus(current)
		return p.planUpdate(current, diff, "No input differed; force or converge asks for an update regardless."), nil
	default:
		return unchanged, nil
	}
}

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
		switch never, err := p.client.NeverCompleted(ctx, current.Ref); {
		case err != nil:
			return engine.Plan{}, err
		case never:
			return p.planRecreate(ctx, current, diff.stored, note)
		}
		note += " It is not recreated, since it may once have been complete."
	}
	diff.changeStatus(current)
	return p.planUpdate(current, diff, note), nil
}

func (p *Planner) notWaiting() []string {
	if p.Wait {
		return nil
	}
	return []string{"The task does not wait for Heat to finish."}
}
