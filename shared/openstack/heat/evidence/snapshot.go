package evidence

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// snapshot is a stack as a plan saw it.
type snapshot struct {
	stack  *heatapi.Stack
	inputs template.Inputs
	// resources and tree are nil until they are read.
	resources []heatapi.Resource
	tree      *plan.Stack
	// upToDate has the ids of the nested stacks whose events showed no change besides the stack's own last action.
	upToDate []string
}

// takeSnapshot returns nil if this Heat has no stack with the id.
func takeSnapshot(ctx context.Context, client *heatapi.Client, id string) (*snapshot, error) {
	stack, err := client.FindAndShow(ctx, id, false)
	if !stack.Exists() {
		return nil, err
	}
	s := &snapshot{stack: stack}
	if s.inputs, err = client.Inputs(ctx, stack.Ref); err != nil {
		return nil, err
	}
	return s, s.readResources(ctx, client)
}

// readResources lists the resources, and puts each under the one whose nested stack it is in.
func (s *snapshot) readResources(ctx context.Context, client *heatapi.Client) error {
	s.upToDate = nil
	changedAlone := sync.OnceValues(func() (map[string]bool, error) { return client.NestedStacksChangedAlone(ctx, s.stack) })
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) {
			s.resources, err = client.Resources(ctx, s.stack.Ref)
			return err
		},
		func(context.Context) error { // To wait and see whether any stack is nested would cost a round trip.
			if s.stack.IsSettled() && isLikelyNested(s.inputs) {
				_, _ = changedAlone()
			}
			return nil
		},
	)
	if err != nil {
		return err
	}
	top := &plan.Stack{Ref: s.stack.Ref, Resources: map[string]*plan.Resource{}, MayLag: !s.stack.IsSettled()}
	stacks := map[string]*plan.Stack{top.ID: top}
	for _, r := range s.resources {
		if r.NestedStackID != "" {
			stacks[r.NestedStackID] = &plan.Stack{Ref: r.NestedStack(), Resources: map[string]*plan.Resource{}}
		}
	}
	for _, r := range s.resources {
		if within := stacks[r.StackID]; within != nil {
			within.Resources[r.Name] = &plan.Resource{Resource: r, Nested: stacks[r.NestedStackID]}
		}
	}
	for id, stack := range stacks {
		if stack == top || top.MayLag {
			continue
		}
		changed, unread := changedAlone()
		if stack.MayLag = changed[id] || unread != nil; !stack.MayLag {
			s.upToDate = append(s.upToDate, id)
		}
	}
	s.tree = top
	return nil
}

// isLikelyNested only decides when the events are read, so a wrong guess costs time and nothing else.
func isLikelyNested(inputs template.Inputs) bool {
	return slices.ContainsFunc(inputs.TypeNames(), func(name string) bool {
		return template.IsTemplateName(name) || strings.HasPrefix(name, "OS::Heat::") && strings.HasSuffix(name, "Group")
	})
}

// recheck returns transport.ErrConflict if the stack is no longer as it was. It reads the status last, so that
// the least time is left for someone else to start an action.
func (s *snapshot) recheck(ctx context.Context, client *heatapi.Client) error {
	var now snapshot
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { now.inputs, err = client.Inputs(ctx, s.stack.Ref); return err },
		func(ctx context.Context) (err error) {
			if s.resources != nil {
				now.resources, err = client.Resources(ctx, s.stack.Ref)
			}
			return err
		},
		func(ctx context.Context) error { return s.recheckNested(ctx, client) },
	)
	if err == nil {
		now.stack, err = client.Show(ctx, s.stack.Ref, false)
	}
	if heatapi.IsNotFound(err) || err == nil && !s.equal(now) {
		return transport.ErrConflict
	}
	return err
}

// recheckNested finds an update of a nested stack that ended after its events were read, and before its resources were.
func (s *snapshot) recheckNested(ctx context.Context, client *heatapi.Client) error {
	if s.upToDate == nil {
		return nil
	}
	changed, err := client.NestedStacksChangedAlone(ctx, s.stack)
	if slices.ContainsFunc(s.upToDate, func(id string) bool { return changed[id] }) {
		return transport.ErrConflict
	}
	return err
}

func (s *snapshot) equal(other snapshot) bool {
	return s.stack.Status == other.stack.Status && s.stack.UpdatedAt == other.stack.UpdatedAt &&
		value.Equal(s.inputs.Top.Template, other.inputs.Top.Template) && value.Equal(s.inputs.Environment, other.inputs.Environment) &&
		value.Equal(s.inputs.FileTexts(), other.inputs.FileTexts()) && maps.Equal(s.states(), other.states())
}

// resourceState is the fields of a resource that must not change between the plan and the write.
type resourceState struct{ stackID, name, kind, physicalID, status, updatedAt string }

func (s *snapshot) states() map[resourceState]bool {
	states := map[resourceState]bool{}
	for _, r := range s.resources {
		states[resourceState{r.StackID, r.Name, r.Type, r.PhysicalID, r.Status, r.UpdatedAt}] = true
	}
	return states
}
