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

// Config is a software config.
type Config struct {
	ID, Name, Group string
	// ProjectID is set only in an administrator's list.
	ProjectID string
	// Content is a mapping in a structured config, and text in any other.
	Content         any
	Inputs, Outputs []any
	Options         *value.Map
}

func decodeConfig(fields *value.Map) *Config {
	return &Config{
		ID:        fields.Text("id"),
		Name:      fields.Text("name"),
		Group:     fields.Text("group"),
		ProjectID: fields.Text("project"),
		Content:   fields.Get("config"),
		Inputs:    fields.List("inputs"),
		Outputs:   fields.List("outputs"),
		Options:   fields.Map("options"),
	}
}

// Deployment is a software deployment: a config on its way to one server.
type Deployment struct {
	ConfigID, Status, Reason string
	// Outputs is what the server last sent back.
	Outputs *value.Map
}

func decodeDeployment(fields *value.Map) *Deployment {
	return &Deployment{
		ConfigID: fields.Text("config_id"),
		Status:   fields.Text("status"),
		Reason:   fields.Text("status_reason"),
		Outputs:  fields.Map("output_values"),
	}
}

// ConfigIDs lists the project's software configs of a name, newest first. Heat cannot filter by name.
func (c *Client) ConfigIDs(ctx context.Context, name string) ([]string, error) {
	var ids []string
	query := url.Values{"limit": {fmt.Sprint(configsPerPage)}}
	for range transport.MaxPages {
		page, err := list(ctx, c, "/software_configs?"+query.Encode(), "software_configs", decodeConfig)
		if err != nil {
			return nil, fmt.Errorf("listing software configs: %w", err)
		}
		for _, config := range page {
			// An administrator is shown the configs of every project.
			inProject := config.ProjectID == "" || config.ProjectID == c.ProjectID()
			// When a marker is deleted meanwhile, Heat starts again from the top.
			if inProject && config.Name == name && !slices.Contains(ids, config.ID) {
				ids = append(ids, config.ID)
			}
		}
		if len(page) < configsPerPage {
			return ids, nil
		}
		query.Set("marker", page[len(page)-1].ID)
	}
	return nil, fmt.Errorf("listing software configs: %w", transport.ErrTooManyPages)
}

// Config reads a software config. It returns nil if there is none.
func (c *Client) Config(ctx context.Context, id string) (*Config, error) {
	return getSoftware(ctx, c, "software_config", id, decodeConfig)
}

// Deployment reads a software deployment. It returns nil if there is none.
func (c *Client) Deployment(ctx context.Context, id string) (*Deployment, error) {
	return getSoftware(ctx, c, "software_deployment", id, decodeDeployment)
}

func getSoftware[T any](ctx context.Context, c *Client, kind, id string, decode func(*value.Map) *T) (*T, error) {
	reply, err := c.get(ctx, "/"+kind+"s/"+url.PathEscape(id))
	switch {
	case err != nil && !isSoftwareNotFound(err):
		return nil, fmt.Errorf("reading %s %s: %w", kind, id, err)
	case reply.Map(kind) == nil:
		return nil, nil
	default:
		return decode(reply.Map(kind)), nil
	}
}

// CreateConfig stores a software config, and returns its id.
func (c *Client) CreateConfig(ctx context.Context, config Config) (string, error) {
	reply, err := c.call(ctx, http.MethodPost, "/software_configs", value.MapOf(
		"group", config.Group, "config", config.Content, "inputs", config.Inputs, "outputs", config.Outputs,
		"options", config.Options, "name", config.Name,
	))
	if err != nil {
		return "", fmt.Errorf("creating software config %s: %w", config.Name, err)
	}
	return reply.Map("software_config").Text("id"), nil
}

// DeleteConfig deletes a software config. It is no error if the config is already gone.
func (c *Client) DeleteConfig(ctx context.Context, id string) error {
	_, err := c.do(ctx, transport.Request{Method: http.MethodDelete, URL: "/software_configs/" + url.PathEscape(id)})
	if err != nil && !isSoftwareNotFound(err) {
		return fmt.Errorf("deleting software config %s: %w", id, err)
	}
	return nil
}

// ConfigsInUse returns the ids of the configs that a deployment holds, which Heat will not delete.
func (c *Client) ConfigsInUse(ctx context.Context) (map[string]bool, error) {
	deployments, err := list(ctx, c, "/software_deployments", "software_deployments", decodeDeployment)
	if err != nil {
		return nil, fmt.Errorf("listing software deployments: %w", err)
	}
	used := map[string]bool{}
	for _, deployment := range deployments {
		used[deployment.ConfigID] = true
	}
	return used, nil
}
