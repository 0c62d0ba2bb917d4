package stack

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// findResources returns the resource at each path, and fails if a path is unknown.
func (p *Planner) findResources(all map[string]heatapi.Resource, paths []string) (found []heatapi.Resource, _ error) {
	for _, path := range paths {
		r, exists := all[path]
		if !exists {
			return nil, fmt.Errorf("stack %s: %w", p.Name, option.Unknown("resource", path, slices.Collect(maps.Keys(all))))
		}
		found = append(found, r)
	}
	return found, nil
}

// holds tells whether the resource at one path has another inside it, at any depth.
func holds(outer, inner string) bool { return strings.HasPrefix(inner, outer+"/") }

// planReplacing plans an update with the stored inputs, before which the chosen resources are marked as unhealthy.
func (p *Planner) planReplacing(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	if current.Action() == "SUSPEND" || current.Action() == "DELETE" {
		return engine.Plan{}, fmt.Errorf("stack %s is %s, so Heat cannot update it", p.Name, current.Status)
	}
	resources, _, err := p.client.ResourcesByPath(ctx, current.Ref)
	if err != nil {
		return engine.Plan{}, err
	}
	// An update that has landed is never repeated, since that would replace a resource twice.
	if p.updateState == started || p.updateState == inDoubt && len(p.notReplaced(resources)) < len(p.replaced) {
		if current.Failed() {
			return engine.Plan{}, p.client.Diagnose(ctx, current)
		}
		return p.newPlan("has its new resources", ""), p.checkReplaced(ctx, current)
	}
	// What is inside a chosen resource goes with it.
	paths := slices.DeleteFunc(slices.Clone(p.Replace), func(path string) bool {
		return slices.ContainsFunc(p.Replace, func(other string) bool { return holds(other, path) })
	})
	if _, err := p.findResources(resources, p.Replace); err != nil {
		return engine.Plan{}, err
	}
	diff.chosen, _ = p.findResources(resources, paths)
	diff.changes = append(diff.changes, engine.Change{Field: "replace", New: paths})
	plan := p.planUpdate(current, diff, "The update replaces "+strings.Join(paths, ", ")+".")
	impactOfUpdate, update := plan.Impact, plan.Apply
	plan.Impact = func(ctx context.Context) (engine.Impact, error) {
		impact, err := impactOfUpdate(ctx)
		for _, path := range paths {
			if err == nil && !mayReplace(impact.Steps, path) {
				err = fmt.Errorf("stack %s: Heat would not replace %s, so nothing was written. It never replaces an external resource or an "+
					"OS::Heat::None, repairs a nested stack that failed its check in place, and shrinks a scaling group to its desired size", p.Name, path)
			}
		}
		return impact, err
	}
	plan.Forced, plan.Apply = false, func(ctx context.Context) error {
		p.replaced = map[string]heatapi.Resource{}
		for i, path := range paths {
			p.replaced[path] = diff.chosen[i]
		}
		if err := update(ctx); err != nil || !p.Wait {
			return err
		}
		return p.checkReplaced(ctx, current)
	}
	return plan, nil
}

func mayReplace(steps []engine.Step, path string) bool {
	return slices.ContainsFunc(steps, func(step engine.Step) bool {
		return step.Type == engine.Any || step.Name == path && step.Possible&(engine.Replace|engine.Add) != 0
	})
}

// checkReplaced is needed because Heat repairs some failed resources in place.
func (p *Planner) checkReplaced(ctx context.Context, current *heatapi.Stack) error {
	resources, _, err := p.client.ResourcesByPath(ctx, current.Ref)
	if kept := p.notReplaced(resources); err == nil && kept != nil {
		return fmt.Errorf("stack %s was updated, but Heat did not replace %s", p.Name, strings.Join(kept, ", "))
	}
	return err
}

func (p *Planner) notReplaced(now map[string]heatapi.Resource) (paths []string) {
	for _, path := range slices.Sorted(maps.Keys(p.replaced)) {
		old, current := p.replaced[path], now[path]
		// A replacement may have the same id, as a key pair does. Then only its new create tells it apart.
		isNew := current.Status == "CREATE_COMPLETE" && (old.Status != current.Status || p.updateState == started)
		if current.PhysicalID == old.PhysicalID && !isNew {
			paths = append(paths, path)
		}
	}
	return paths
}

// Replacing plans the update for Replace. Check mode returns, and passes on, the outputs that it would give.
func (o *Operator) Replacing(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	outputs, onRead := Outputs{Name: o.Name}, o.OnRead
	o.OnRead = func(current *heatapi.Stack) { outputs.Current = current; onRead(current) }
	plan, err := o.Present(ctx)
	if o.OnRead = onRead; err == nil && outputs.Current == nil {
		return o.planMissing("updated"), nil
	}
	plan.Foresee = func(impact engine.Impact) *value.Map {
		outputs.Name = outputs.Current.Name
		return outputs.Foresee(o.client, run, impact).Result()
	}
	return plan, err
}
