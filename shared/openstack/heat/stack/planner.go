// Package stack plans a Heat stack's creation, update and deletion, for every module that keeps one.
package stack

import (
	"cmp"
	"context"
	"strings"
	"time"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/runenv"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Planner plans the writes that make a stack match a Spec.
type Planner struct {
	Spec
	// OnRead receives the stack each time that it is read, or nil if there is none. It may be nil.
	OnRead func(*heatapi.Stack)
	// OnDrift receives what is found each time that the task looks for drift.
	OnDrift func(*drift.Report)
	// Generator is nil unless the module generates the stack's inputs.
	Generator Generator
	// Services must be set by a module that has a guard.
	Services evidence.Services
	// Batch is nil unless the stack is one of many in a task.
	Batch *heatapi.Batch

	client            *heatapi.Client
	env               *runenv.Env
	started, deadline time.Time
	// updateState says what has become of the task's latest update.
	updateState requestState
	// replaced has the resources of Replace as they were before that update, by path.
	replaced map[string]heatapi.Resource
}

// Generator is a module that makes a stack's inputs from its own options. Its methods are given a
// nil stack when there is none.
type Generator interface {
	// Inputs returns the desired inputs, or refuses to touch the current stack.
	Inputs(current *heatapi.Stack) (template.Inputs, error)
	// Revise returns other desired inputs, if the differences call for them.
	Revise(current *heatapi.Stack, changes []engine.Change) (_ template.Inputs, revised bool)
	// Describe restates the differences in the module's own terms. It must not drop them all.
	// causes names the options that differ.
	Describe(current *heatapi.Stack, changes []engine.Change) (_ []engine.Change, causes []string)
}

// NewPlanner returns a planner whose timeout starts now.
func NewPlanner(spec Spec, client *heatapi.Client, env *runenv.Env) *Planner {
	return &Planner{Spec: spec, client: client, env: env, started: time.Now(), deadline: time.Now().Add(cmp.Or(spec.WaitTimeout, spec.Timeout))}
}

// checkCloud makes the checks that are only worth their requests before a write. current may be nil.
func (p *Planner) checkCloud(ctx context.Context, current *heatapi.Stack) error {
	p.env.DeferCheck(p.warnOfOldHeat)
	if current == nil {
		return nil
	}
	if !current.IsInProject(p.client.ProjectID()) {
		p.env.Warn("Stack %s belongs to another project. Heat puts any resource that an update creates in the task's own project.", current.Name)
	}
	unchecked, err := p.client.CheckRegion(ctx, current)
	if len(unchecked) > 0 {
		p.env.Warn("Tenon cannot tell in which region these resources are: %s. If one still exists, and was built in "+
			"another region than the task's, a write leaves it behind.", strings.Join(unchecked, ", "))
	}
	return err
}

func (p *Planner) warnOfOldHeat(ctx context.Context) error {
	if p.client.IsTooOld(ctx) {
		p.env.Warn("This Heat is older than %s, the oldest that Tenon supports, so the plan and the result may be wrong.", heatapi.OldestRelease)
	}
	return nil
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

// withUnknown keeps a plan that was made with placeholders from being applied, however they got into the inputs.
func (p *Planner) withUnknown(plan engine.Plan) engine.Plan {
	if unknown := placeholder.Check("stack "+p.Name, []any{p.Inputs.Top.Template, p.Inputs.Environment}); unknown != nil {
		plan.Notes = append(plan.Notes, "Some of its inputs are not known yet, so the plan allows for any value of them.")
		plan.Apply = func(context.Context) error { return unknown }
	}
	return plan
}

func (p *Planner) noWaitNote() []string {
	if p.Wait {
		return nil
	}
	return []string{"The task does not wait for Heat to finish."}
}
