package stack

import (
	"context"
	"fmt"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

func (p *Planner) findDrift(ctx context.Context, current *heatapi.Stack, stored template.Inputs) (*drift.Report, error) {
	return drift.Finder{Heat: p.client, Cloud: p.Services.Cloud(), Stack: current, Reader: p.newReader(current, stored), Secrets: p.env.Secrets}.Find(ctx)
}

// judgeDrift fails if the task is to fail on what was found, and otherwise warns.
func (p *Planner) judgeDrift(report *drift.Report) error {
	switch {
	case p.Drift == DriftFail && report.HasDrift():
		return fmt.Errorf("stack %s has drifted, so nothing was written: %s. %s", p.Name, report.Names(), report.Summary())
	case p.Drift == DriftFail && report.Unread != nil:
		return fmt.Errorf("stack %s could not be checked for drift, so nothing was written: %w. %s", p.Name, report.Unread, report.Summary())
	case p.Drift == DriftReport && report.HasDrift():
		p.env.Warn("Stack %s has drifted: %s.", p.Name, report.Names())
	}
	if report.Unread != nil {
		p.env.Warn("Some resources of stack %s could not be checked for drift: %v", p.Name, report.Unread)
	}
	return nil
}

// withDrift adds the stack's drift, and its repair, to the plan for its inputs.
func (p *Planner) withDrift(ctx context.Context, plan engine.Plan, current *heatapi.Stack, diff *difference) (_ engine.Plan, err error) {
	if diff.drift, err = p.findDrift(ctx, current, diff.stored); err != nil {
		return engine.Plan{}, err
	}
	defer p.OnDrift(diff.drift) // Planning the repair can change a remedy.
	if err := p.judgeDrift(diff.drift); err != nil {
		return engine.Plan{}, err
	}
	if p.Drift == DriftRepair && diff.drift.HasDrift() && !diff.replacesStack {
		plan, err = p.withRepair(ctx, plan, current, diff)
	}
	plan.Notes = append(plan.Notes, diff.drift.Summary())
	return plan, err
}
