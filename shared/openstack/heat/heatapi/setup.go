package heatapi

import (
	"context"
	"slices"

	"tenon/shared/base/value"
)

// OldestRelease is the oldest Heat that Tenon is tested with.
const OldestRelease = "Heat 11 (Rocky)"

// oldestTemplateVersion is the template version that came with OldestRelease.
const oldestTemplateVersion = "heat_template_version.2018-08-31"

// IsTooOld tells whether Heat is known to be older than OldestRelease. Heat does not give its release,
// so its template versions stand for that.
func (c *Client) IsTooOld(ctx context.Context) bool {
	versions, err := list(ctx, c, "/template_versions", "template_versions", func(v *value.Map) string { return v.Text("version") })
	return err == nil && !slices.Contains(versions, oldestTemplateVersion)
}

// HidesNewInputs tells whether the legacy engine is updating a stack. Until it ends, Heat returns the
// inputs from before. Only that engine keeps a backup of the stack, under its name with a star.
func (c *Client) HidesNewInputs(ctx context.Context, stack *Stack) (bool, error) {
	if stack.Status != "UPDATE_IN_PROGRESS" {
		return false, nil
	}
	backup, err := c.lookUp(ctx, stack.Name+"*")
	return backup != nil, err
}
