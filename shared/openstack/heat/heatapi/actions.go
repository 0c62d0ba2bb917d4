package heatapi

import (
	"context"
	"net/http"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Act starts one of a stack's actions: "suspend", "resume", "check", "cancel_update" or "cancel_without_rollback".
func (c *Client) Act(ctx context.Context, ref Ref, action string) error {
	_, err := c.do(ctx, transport.Request{Method: http.MethodPost, URL: ref.path() + "/actions", Body: value.MapOf(action, nil)})
	return err
}

// ClearHook lets an action go on.
func (c *Client) ClearHook(ctx context.Context, hook Hook) error {
	_, err := c.do(ctx, transport.Request{Method: http.MethodPost, URL: hook.path() + "/signal", Body: value.MapOf("unset_hook", hook.Kind)})
	return err
}
