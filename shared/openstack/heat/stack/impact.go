package stack

import (
	"context"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

func (p *Planner) impact(action string, steps []engine.Step) engine.Impact {
	return engine.Impact{Kind: "stack", Name: p.Name, Action: action, Steps: steps}
}

func createSteps(diff *difference) []engine.Step {
	return plan.Steps(template.Inputs{}, diff.comparison.Wanted, plan.Facts{})
}

// deleteSteps lists all of a stack's resources. Its stored inputs say how the registry resolves their types.
func deleteSteps(ref heatapi.Ref, stored template.Inputs, resources []heatapi.Resource, because string) []engine.Step {
	steps := plan.Steps(stored, template.Inputs{}, factsOf(ref, resources, heatapi.Preview{}))
	for i := range steps {
		steps[i].Because = because
	}
	return steps
}

func (p *Planner) deleteImpact(ctx context.Context, ref heatapi.Ref) (engine.Impact, error) {
	var resources []heatapi.Resource
	var stored template.Inputs
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { resources, err = p.client.Resources(ctx, ref); return err },
		func(ctx context.Context) (err error) { stored, err = p.client.Inputs(ctx, ref); return err },
	)
	if heatapi.IsNotFound(err) { // Someone else deleted the stack meanwhile.
		return engine.Impact{}, transport.ErrConflict
	} else if err != nil {
		return engine.Impact{}, err
	}
	return p.impact(engine.Delete, deleteSteps(ref, stored, resources, "with the stack")), nil
}

// updateSteps lists the steps of an update. If Heat's preview fails, the steps are less certain.
func (p *Planner) updateSteps(
	ctx context.Context, current *heatapi.Stack, diff *difference, getPreview func(context.Context) (heatapi.Preview, error),
) ([]engine.Step, error) {
	var resources []heatapi.Resource
	var preview heatapi.Preview
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) {
			resources, err = p.client.Resources(ctx, current.Ref)
			return err
		},
		func(ctx context.Context) error { preview, _ = getPreview(ctx); return nil },
	)
	if err != nil {
		return nil, err
	}
	facts := factsOf(current.Ref, resources, preview)
	facts.Converge, facts.Failed = p.Converge, current.Failed()
	schemas := map[string]map[string]heatapi.Property{}
	facts.Schema = func(kind string) map[string]heatapi.Property {
		if _, read := schemas[kind]; !read {
			// Without a schema, any change to a resource of this type counts as a possible replacement.
			schemas[kind], _ = p.client.Properties(ctx, kind)
		}
		return schemas[kind]
	}
	return plan.Steps(diff.comparison.Stored, diff.comparison.Wanted, facts), nil
}

// factsOf names each resource by its path. Heat says only which stack a resource is in, so the paths
// are built from the top stack downwards, until no more resources can be placed.
func factsOf(top heatapi.Ref, resources []heatapi.Resource, preview heatapi.Preview) plan.Facts {
	facts := plan.Facts{Resources: map[string]plan.Resource{}, Preview: map[string]string{}}
	prefixes := map[string]string{top.ID: ""}
	for placed := -1; placed != len(facts.Resources); {
		placed = len(facts.Resources)
		for _, resource := range resources {
			if prefix, known := prefixes[resource.StackID]; known {
				facts.Resources[prefix+resource.Name] = plan.Resource{Type: resource.Type, Status: resource.Status}
				if resource.NestedStackID != "" {
					prefixes[resource.NestedStackID] = prefix + resource.Name + "/"
				}
			}
		}
	}
	record := func(action string, previewed []heatapi.Resource) {
		for _, resource := range previewed {
			if prefix, known := prefixes[resource.StackID]; known {
				facts.Preview[prefix+resource.Name] = action
			}
		}
	}
	record(engine.Add, preview.Added)
	record(engine.Delete, preview.Deleted)
	record(engine.Replace, preview.Replaced)
	record(plan.Unchanged, preview.Unchanged)
	record(engine.Update, preview.Updated)
	return facts
}
