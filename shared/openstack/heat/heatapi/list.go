package heatapi

import (
	"context"
	"fmt"
	"net/url"
	"slices"
)

// Filter selects stacks. An empty field selects any.
type Filter struct {
	Name, ID, ProjectID string
	// OwnerID is the stack whose nested stacks are wanted.
	OwnerID string
	// WithHidden also selects the stacks that the cloud hides from lists.
	WithHidden bool
}

func (f Filter) query() url.Values {
	query := url.Values{}
	for key, wanted := range map[string]string{"name": f.Name, "id": f.ID, "tenant": f.ProjectID, "owner_id": f.OwnerID} {
		if wanted != "" {
			query.Set(key, wanted)
		}
	}
	if f.ID != "" || f.OwnerID != "" {
		query.Set("show_nested", "true")
	}
	// The cloud may hide stacks with certain tags from a list, which must not hide one that is asked for.
	if f.Name != "" || f.ID != "" || f.OwnerID != "" || f.WithHidden {
		query.Set("show_hidden", "true")
	}
	return query
}

// List returns the summaries of the stacks that match a filter.
func (c *Client) List(ctx context.Context, filter Filter) ([]*Stack, error) {
	stacks, err := c.ListAlike(ctx, filter)
	return slices.DeleteFunc(stacks, func(s *Stack) bool { return filter.Name != "" && s.Name != filter.Name }), err
}

// ListAlike is List, but it keeps the names that differ only in case, which a Heat on MySQL treats as the same.
func (c *Client) ListAlike(ctx context.Context, filter Filter) ([]*Stack, error) {
	stacks, err := list(ctx, c, "/stacks?"+filter.query().Encode(), "stacks", decodeStack)
	if err != nil {
		return nil, fmt.Errorf("listing stacks: %w", err)
	}
	return stacks, nil
}
