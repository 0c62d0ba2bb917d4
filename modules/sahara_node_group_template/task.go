package saharanodegrouptemplate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// task manages one node group template.
type task struct{ sahara.TemplateTask }

func taskFor(connector sahara.Connector) engine.Task {
	return &task{sahara.TemplateTask{Kind: saharaapi.NodeGroupTemplate, Fields: sahara.NodeGroupTemplateFields, Connector: connector}}
}

func (t *task) Options() option.Set { return t.OptionsWith() }

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	shared, err := t.NewPlanner(ctx, run)
	if err != nil {
		return engine.Plan{}, err
	}
	return planner{shared}.plan(ctx)
}

// planner plans for one observation of the node group template.
type planner struct{ *sahara.Planner }

func (p planner) plan(ctx context.Context) (engine.Plan, error) {
	if p.Absent {
		return p.PlanDelete(ctx, p.usedBy)
	}
	if err := p.checkRequired(); err != nil {
		return engine.Plan{}, err
	}
	if p.Current == nil && !p.Desired.Has(sahara.AutoSecurityGroup.Key) {
		p.Desired.Set(sahara.AutoSecurityGroup.Key, true)
	}
	diff, err := p.Compare(ctx, sahara.NodeGroupTemplateFields, p.CurrentFields(), p.Desired)
	var plan engine.Plan
	switch {
	case err != nil:
		return engine.Plan{}, err
	case p.Current == nil:
		plan = p.PlanCreate(diff)
	case len(diff.Changes) == 0:
		return p.planRestore(ctx)
	default:
		plan, err = p.planUpdate(ctx, diff)
	}
	plan.DryRun = func(ctx context.Context) error { return p.checkProcesses(ctx, diff) }
	return plan, err
}

// checkRequired refuses to create a template without a required field, or to clear one.
func (p planner) checkRequired() error {
	var missing []string
	for _, f := range []sahara.Field{sahara.Plugin, sahara.PluginVersion, sahara.Flavor, sahara.NodeProcesses} {
		if (p.Current == nil || p.Desired.Has(f.Key)) && f.IsEmpty(p.Desired.Get(f.Key)) {
			missing = append(missing, f.Option())
		}
	}
	if missing != nil {
		return fmt.Errorf("node group template %s cannot be without %s; give a value for it", p.Name, strings.Join(missing, ", "))
	}
	return nil
}

// checkProcesses finds the likeliest mistakes in check mode, since Sahara has no dry run: an unknown
// plugin, version or process.
func (p planner) checkProcesses(ctx context.Context, diff sahara.Diff) error {
	if !diff.Request.Has(sahara.NodeProcesses.Key) {
		return nil
	}
	plugin, version := p.Desired.Text(sahara.Plugin.Key), p.Desired.Text(sahara.PluginVersion.Key)
	if p.Current != nil {
		plugin, version = p.Current.Plugin, p.Current.PluginVersion
	}
	known, err := p.Client.Processes(ctx, plugin, version)
	if err != nil {
		return err
	}
	for _, process := range value.Only[string](diff.Request.List(sahara.NodeProcesses.Key)) {
		if !slices.Contains(known, process) {
			return option.Unknown("node process", process, known)
		}
	}
	return nil
}
