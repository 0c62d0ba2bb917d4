package heatapi

import (
	"context"
	"fmt"
	"regexp"
	"strings"
)

// Failure says why a stack failed.
type Failure struct {
	Stack *Stack
	// Cause is the reason for the failure, which a rollback removes from the stack's status.
	Cause string
}

// Heat gives the path of a failed resource as resources.top.resources[0].resources.leaf.
var (
	resourcePath = regexp.MustCompile(`\bresources[.\[]\S+?: `)
	pathStep     = regexp.MustCompile(`\]?\.resources[.\[]`)
)

func (f *Failure) Error() string {
	text := fmt.Sprintf("stack %s (%s) is %s", f.Stack.Name, f.Stack.ID, f.Stack.Status)
	if path := resourcePath.FindString(f.Cause); path != "" {
		steps := pathStep.Split("."+strings.TrimRight(path, "]: "), -1)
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
	events, _ := c.ownEvents(ctx, stack.Ref) // Without the events, the status is still worth reporting.
	for _, event := range events {
		if strings.HasSuffix(event.Status, "_FAILED") && event.Status != "ROLLBACK_FAILED" {
			failure.Cause = event.Reason
			break
		}
		if event.Status == "UPDATE_IN_PROGRESS" { // The update was cancelled, so an older failure is not the cause.
			break
		}
	}
	return failure
}
