package heatapi

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"tenon/shared/base/lazy"
)

// Failure says why a stack failed.
type Failure struct {
	Stack *Stack
	// Cause is the reason for the failure, which a rollback removes from the stack's status.
	Cause string
}

// Heat gives the path of a failed resource as resources.top.resources[0].resources.leaf.
var (
	resourcePath = lazy.Regexp(`\bresources[.\[]\S+?: `)
	pathStep     = lazy.Regexp(`\]?\.resources[.\[]`)
)

func (f *Failure) Error() string {
	text := fmt.Sprintf("stack %s (%s) is %s", f.Stack.Name, f.Stack.ID, f.Stack.Status)
	if path := resourcePath().FindString(f.Cause); path != "" {
		steps := pathStep().Split("."+strings.TrimRight(path, "]: "), -1)
		text += ", because resource " + strings.Join(steps[1:], "/") + " failed"
	}
	text += ": " + f.Cause
	if f.Stack.Status == "ROLLBACK_FAILED" && f.Cause != f.Stack.Reason {
		text += "; the rollback then failed too: " + f.Stack.Reason
	}
	return text
}

// Diagnose finds why a failed stack failed.
func (c *Client) Diagnose(ctx context.Context, stack *Stack) *Failure {
	failure := &Failure{stack, stack.Reason}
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
			return &Failure{stack, event.Reason}
		case own && strings.HasSuffix(event.Status, "_IN_PROGRESS"): // The action began here, so no older failure is its cause.
			return failure
		case failed && isBeforeRollback:
			// The legacy engine records only the resources' failures. The first one made it cancel the rest.
			failure.Cause = event.Reason
		}
	}
	return failure
}
