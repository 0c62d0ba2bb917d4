package heatapi

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
)

// Failure says why a stack failed.
type Failure struct {
	Stack *Stack
	// Cause is the reason for the failure, which a rollback removes from the stack's status.
	Cause string
	// resources has the paths of the failed resources, if they were listed. Otherwise the message takes one from Cause.
	resources []string
}

// Heat gives the path of a failed resource as resources.top.resources[0].resources.leaf.
var (
	resourcePath = lazy.Regexp(`\bresources[.\[]\S+?: `)
	pathStep     = lazy.Regexp(`\]?\.resources[.\[]`)
)

func (f *Failure) Error() string {
	text := fmt.Sprintf("stack %s (%s) is %s", f.Stack.Name, f.Stack.ID, f.Stack.Status)
	switch paths := f.failedResources(); len(paths) {
	case 0:
	case 1:
		text += ", because resource " + paths[0] + " failed"
	default:
		text += ", because resources " + joinFirstFew(paths) + " failed"
	}
	text += ": " + f.Cause
	if f.Stack.Status == "ROLLBACK_FAILED" && f.Cause != f.Stack.Reason {
		text += "; the rollback then failed too: " + f.Stack.Reason
	}
	return text
}

func (f *Failure) failedResources() []string {
	inCause := resourcePath().FindString(f.Cause)
	if f.resources != nil || inCause == "" {
		return f.resources
	}
	steps := pathStep().Split("."+strings.TrimRight(inCause, "]: "), -1)
	return []string{strings.Join(steps[1:], "/")}
}

// DiagnoseCheck is Diagnose for a check that has just failed. It lists the resources, because the reason that Heat
// gives may lack the start of a nested resource's path.
func (c *Client) DiagnoseCheck(ctx context.Context, stack *Stack) *Failure {
	failure := c.Diagnose(ctx, stack)
	resources, _, _ := c.ResourcesByPath(ctx, stack.Ref) // Without the list, the reason is still worth reporting.
	holdsFailed := map[string]bool{}
	for own, r := range resources {
		if r.Status == "CHECK_FAILED" {
			holdsFailed[path.Dir(own)] = true
		}
	}
	for _, own := range slices.Sorted(maps.Keys(resources)) {
		if resources[own].Status == "CHECK_FAILED" && !holdsFailed[own] {
			failure.resources = append(failure.resources, own)
		}
	}
	return failure
}

// Diagnose finds why a failed stack failed.
func (c *Client) Diagnose(ctx context.Context, stack *Stack) *Failure {
	failure := &Failure{Stack: stack, Cause: stack.Reason}
	if stack.Action() != "ROLLBACK" {
		return failure
	}
	// Without the events, the status is still worth reporting.
	events, _ := c.events(ctx, stack.Ref, url.Values{"sort_dir": {"desc"}})
	isBeforeRollback := false
	for _, event := range events {
		own, failed := event.isAbout(stack.Ref), strings.HasSuffix(event.Status, "_FAILED")
		switch {
		case own && event.Status == "ROLLBACK_IN_PROGRESS":
			isBeforeRollback = true
		case own && failed && event.Status != "ROLLBACK_FAILED":
			return &Failure{Stack: stack, Cause: event.Reason}
		case own && strings.HasSuffix(event.Status, "_IN_PROGRESS"): // The action began here, so no older failure is its cause.
			return failure
		case failed && isBeforeRollback:
			// The legacy engine records only the resources' failures. The first one made it cancel the rest.
			failure.Cause = event.Reason
		}
	}
	return failure
}
