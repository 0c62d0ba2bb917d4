package heatapi

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

const configsPerPage = 500

// isGone tells Heat's "no such config or deployment" from the 404 of a wrong address.
func isGone(err error) bool {
	return transport.Status(err) == http.StatusNotFound && ErrorType(err) == "NotFound"
}

// ConfigIDs lists the project's software configs of a name, newest first. Heat cannot filter by name.
func (c *Client) ConfigIDs(ctx context.Context, name string) ([]string, error) {
	var ids []string
	query := url.Values{"limit": {fmt.Sprint(configsPerPage)}}
	for range transport.MaxPages {
		page, err := c.list(ctx, "/software_configs?"+query.Encode(), "software_configs")
		if err != nil {
			return nil, fmt.Errorf("listing software configs: %w", err)
		}
		for _, config := range page {
			// An administrator is shown every project's.
			ours := !config.Has("project") || config.Text("project") == c.Session.ProjectID()
			// When a marker is deleted meanwhile, Heat starts again from the top.
			if id := config.Text("id"); ours && config.Text("name") == name && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		if len(page) < configsPerPage {
			return ids, nil
		}
		query.Set("marker", page[len(page)-1].Text("id"))
	}
	return nil, fmt.Errorf("listing software configs: %w", transport.ErrEndless)
}

// Config reads a software config. It returns nil if there is none.
func (c *Client) Config(ctx context.Context, id string) (*value.Map, error) {
	return c.software(ctx, "software_config", id)
}

// Deployment reads a software deployment. It returns nil if there is none.
func (c *Client) Deployment(ctx context.Context, id string) (*value.Map, error) {
	return c.software(ctx, "software_deployment", id)
}

func (c *Client) software(ctx context.Context, kind, id string) (*value.Map, error) {
	reply, err := c.get(ctx, "/"+kind+"s/"+url.PathEscape(id))
	if err != nil && !isGone(err) {
		return nil, fmt.Errorf("reading %s %s: %w", kind, id, err)
	}
	return reply.Map(kind), nil
}

// CreateConfig stores a software config, and returns its id.
func (c *Client) CreateConfig(ctx context.Context, body *value.Map) (string, error) {
	reply, err := c.call(ctx, http.MethodPost, "/software_configs", body)
	if err != nil {
		return "", fmt.Errorf("creating software config %s: %w", body.Text("name"), err)
	}
	return reply.Map("software_config").Text("id"), nil
}

// DeleteConfig deletes a software config. One that is already gone is no error.
func (c *Client) DeleteConfig(ctx context.Context, id string) error {
	_, err := c.service.Do(ctx, transport.Request{Method: http.MethodDelete, URL: "/software_configs/" + url.PathEscape(id)})
	if err != nil && !isGone(err) {
		return fmt.Errorf("deleting software config %s: %w", id, err)
	}
	return nil
}

// ConfigsInUse returns the ids of the configs that a deployment holds, which Heat will not delete.
func (c *Client) ConfigsInUse(ctx context.Context) (map[string]bool, error) {
	deployments, err := c.list(ctx, "/software_deployments", "software_deployments")
	if err != nil {
		return nil, fmt.Errorf("listing software deployments: %w", err)
	}
	used := map[string]bool{}
	for _, deployment := range deployments {
		used[deployment.Text("config_id")] = true
	}
	return used, nil
}
