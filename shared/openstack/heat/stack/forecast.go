package stack

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// forecaster works out some of a plan's steps, which may take requests.
type forecaster func() ([]plan.Step, error)

// foresee reports the forecast with the plan, and refuses a plan that Prevent forbids. Without the
// hook Foreseen, nothing is worked out.
func (s *Stack) foresee(write *engine.Plan, action string, parts ...forecaster) error {
	if s.Hooks.Foreseen == nil {
		return nil
	}
	foreseen := plan.Plan{Action: action}
	for _, part := range parts {
		steps, err := part()
		if err != nil {
			return err
		}
		foreseen.Steps = append(foreseen.Steps, steps...)
	}
	s.Hooks.Foreseen(foreseen)
	write.Detail = foreseen.Table()
	if err := foreseen.Check(s.Prevent); err != nil {
		return fmt.Errorf("stack %s: %w", s.Name, err)
	}
	return nil
}

// withdrawForecast starts an observation. An earlier one's forecast stands only if it led to a write.
func (s *Stack) withdrawForecast() {
	if s.Hooks.Foreseen != nil && !s.run.Wrote() {
		s.Hooks.Foreseen(plan.Plan{Action: "none"})
	}
}

func (d *difference) additions() ([]plan.Step, error) {
	return plan.Steps(template.Inputs{}, d.comparison.Wanted, plan.Facts{}), nil
}

// deletions lists all that a stack has. Its stored inputs, which are read if nil, tell what the
// registry made of each type.
func (s *Stack) deletions(ctx context.Context, ref heatapi.Ref, stored *template.Inputs, because string) forecaster {
	return func() ([]plan.Step, error) {
		var resources []*value.Map
		reads := []func() error{func() (err error) { resources, err = s.client.Resources(ctx, ref); return err }}
		if stored == nil {
			stored = new(template.Inputs)
			reads = append(reads, func() (err error) { *stored, err = s.client.Inputs(ctx, ref); return err })
		}
		err := transport.Together(reads...)
		steps := plan.Steps(*stored, template.Inputs{}, factsOf(ref, resources, nil))
		for i := range steps {
			steps[i].Because = because
		}
		return steps, err
	}
}

// preview asks Heat about an update.
func (s *Stack) preview(ctx context.Context, current *heatapi.Stack, diff *difference) (*value.Map, error) {
	body := s.body(current, diff, "")
	if preview, err := s.client.PreviewUpdate(ctx, current.Ref, body, s.Partial, true); err == nil {
		return preview, nil
	}
	// Nested stacks are previewed with their references unresolved, which some cannot bear.
	return s.client.PreviewUpdate(ctx, current.Ref, body, s.Partial, false)
}

// updates lists the steps of an update. It can do without the preview, at the cost of certainty.
func (s *Stack) updates(ctx context.Context, current *heatapi.Stack, diff *difference, askHeat func() (*value.Map, error)) ([]plan.Step, error) {
	var resources []*value.Map
	var preview *value.Map
	err := transport.Together(
		func() (err error) { resources, err = s.client.Resources(ctx, current.Ref); return err },
		func() error { preview, _ = askHeat(); return nil },
	)
	if err != nil {
		return nil, err
	}
	facts := factsOf(current.Ref, resources, preview)
	facts.Converge, facts.Failed = s.Converge, current.Failed()
	schemas := map[string]*value.Map{}
	facts.Schema = func(kind string) *value.Map {
		if _, read := schemas[kind]; !read {
			// Without a schema, any change of the type is taken for a possible replacement.
			schemas[kind], _ = s.client.Properties(ctx, kind)
		}
		return schemas[kind]
	}
	return plan.Steps(diff.comparison.Stored, diff.comparison.Wanted, facts), nil
}

var previewWords = map[string]string{
	"added": plan.Add, "updated": plan.Update, "replaced": plan.Replace, "deleted": plan.Delete, "unchanged": plan.Unchanged,
}

// factsOf names each resource by its path. Heat only says which stack it is in, and a nested
// stack's id is its owner's physical id.
func factsOf(top heatapi.Ref, resources []*value.Map, preview *value.Map) plan.Facts {
	facts := plan.Facts{Resources: map[string]plan.Resource{}, Preview: map[string]string{}}
	prefixes := map[string]string{top.ID: ""}
	for placed := -1; placed != len(facts.Resources); {
		placed = len(facts.Resources)
		for _, resource := range resources {
			if prefix, known := prefixes[heatapi.StackOf(resource)]; known {
				path := prefix + resource.Text("resource_name")
				facts.Resources[path] = plan.Resource{Type: resource.Text("resource_type"), Status: resource.Text("resource_status")}
				if nested := heatapi.NestedStackOf(resource); nested != "" {
					prefixes[nested] = path + "/"
				}
			}
		}
	}
	for _, word := range slices.Sorted(maps.Keys(previewWords)) {
		for _, resource := range preview.Maps(word) {
			if prefix, known := prefixes[heatapi.StackOf(resource)]; known {
				facts.Preview[prefix+resource.Text("resource_name")] = previewWords[word]
			}
		}
	}
	return facts
}

type step = plan.Step
