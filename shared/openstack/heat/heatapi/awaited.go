package heatapi

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// maxNamed is how many resources one message names.
const maxNamed = 8

// Hook is a place where a running action is paused until someone clears it.
type Hook struct {
	Resource
	// Path is the resource's, and Kind is such as "pre-update".
	Path, Kind string
}

func (h Hook) String() string { return "the hook " + h.Kind + " of " + h.Path }

// Awaited is what a running action has yet to finish.
type Awaited struct {
	// Working has the paths of the resources in progress.
	Working []string
	Hooks   []Hook
	// Passed has the hooks that the action has been at, and has left.
	Passed []Hook
	// Resources has all of the stack's, by their paths.
	Resources map[string]Resource
}

// Heat has no request for a stack's hooks. Its own client reads them from these events too.
var (
	hookReached = lazy.Regexp(`^\w+ paused until Hook (\S+) is cleared$`)
	hookEnded   = lazy.Regexp(`^Hook \S+ is cleared$|^Failure occurred while waiting`)
)

// Awaited reads a stack's resources and, if an action is running, its hooks.
func (c *Client) Awaited(ctx context.Context, stack *Stack) (Awaited, error) {
	resources, paths, err := c.ResourcesByPath(ctx, stack.Ref)
	awaited := Awaited{Resources: resources}
	if err != nil || !stack.Busy() {
		return awaited, err
	}
	events, err := c.eventsOfRunningAction(ctx, stack)
	for _, event := range events {
		path := paths.OfEvent(event)
		reached := hookReached().FindStringSubmatch(event.Reason)
		earlier := slices.IndexFunc(awaited.Hooks, func(h Hook) bool { return h.Path == path })
		if earlier >= 0 && (reached != nil || hookEnded().MatchString(event.Reason)) {
			awaited.Passed = append(awaited.Passed, awaited.Hooks[earlier])
			awaited.Hooks = slices.Delete(awaited.Hooks, earlier, earlier+1)
		}
		if r, isListed := awaited.Resources[path]; reached != nil && isListed {
			awaited.Hooks = append(awaited.Hooks, Hook{r, path, reached[1]})
		}
	}
	awaited.Working = awaited.working()
	slices.SortFunc(awaited.Hooks, func(a, b Hook) int { return strings.Compare(a.Path, b.Path) })
	return awaited, err
}

// working lists the resources in progress. It leaves out one that is paused at a hook, and one that only waits for
// a resource in its nested stack.
func (a Awaited) working() (paths []string) {
	explained := map[string]bool{}
	for _, hook := range a.Hooks {
		explained[hook.Path] = true
	}
	for _, own := range slices.Backward(slices.Sorted(maps.Keys(a.Resources))) { // A holder comes after what it holds.
		isWorking := strings.HasSuffix(a.Resources[own].Status, "_IN_PROGRESS")
		if isWorking && !explained[own] {
			paths = append(paths, own)
		}
		if isWorking || explained[own] {
			explained[path.Dir(own)] = true
		}
	}
	slices.Reverse(paths)
	return paths
}

func (c *Client) eventsOfRunningAction(ctx context.Context, stack *Stack) ([]Event, error) {
	own, err := c.ownEvents(ctx, stack.Ref)
	if err != nil || len(own) == 0 || own[0].Status != stack.Status { // Its first event is yet to come.
		return nil, err
	}
	return c.EventsAfter(ctx, stack, own[0].ID)
}

// String names the hooks and the resources, or is "".
func (a Awaited) String() string {
	var names []string
	for _, hook := range a.Hooks {
		names = append(names, hook.String())
	}
	return joinFirstFew(append(names, a.Working...))
}

func joinFirstFew(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s, and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}

// Explanation continues a message about a running action, or is "".
func (a Awaited) Explanation() string {
	switch {
	case len(a.Hooks) > 0:
		return "; it waits for " + a.String() + ", and action: clear_hook of heat_stack_action lets it go on"
	case len(a.Working) > 0:
		return "; it waits for " + a.String()
	default:
		return ""
	}
}

// HooksResult lists the hooks as a task returns them.
func (a Awaited) HooksResult() mask.Verbatim {
	hooks := []any{}
	for _, hook := range a.Hooks {
		hooks = append(hooks, value.MapOf("resource", hook.Path, "hook", hook.Kind))
	}
	return mask.Verbatim{Value: hooks}
}

// Touch is the first thing that the running action did to a resource.
type Touch struct{ Path, Type, Action string }

// Touched lists the resources that the running action has started on.
func (c *Client) Touched(ctx context.Context, stack *Stack) (touched []Touch, _ error) {
	resources, paths, err := c.ResourcesByPath(ctx, stack.Ref)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	events, err := c.eventsOfRunningAction(ctx, stack)
	for _, event := range events {
		action, isStart := strings.CutSuffix(event.Status, "_IN_PROGRESS")
		if path := paths.OfEvent(event); isStart && !event.isAbout(event.Stack) && !seen[path] {
			seen[path], touched = true, append(touched, Touch{path, cmp.Or(resources[path].Type, "*"), action})
		}
	}
	return touched, err
}
