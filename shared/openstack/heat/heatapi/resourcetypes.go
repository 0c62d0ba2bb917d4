package heatapi

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Property is the schema of one property of a resource type.
type Property struct {
	UpdateAllowed bool
	Default       any
}

// Properties reads the schemas of a resource type's properties, by name. It is nil if Heat gives none.
func (c *Client) Properties(ctx context.Context, resourceType string) (map[string]Property, error) {
	schema, err := c.resourceType(ctx, resourceType)
	all := schema.Map("properties")
	if all == nil {
		return nil, err
	}
	properties := map[string]Property{}
	for _, name := range all.Keys() {
		properties[name] = Property{UpdateAllowed: all.Map(name).Get("update_allowed") == true, Default: all.Map(name).Get("default")}
	}
	return properties, nil
}

// MapsType tells whether the cloud's own registry makes one resource type the same as another.
func (c *Client) MapsType(ctx context.Context, from, to string) (bool, error) {
	var schemas []*value.Map
	for _, name := range []string{from, to} {
		schema, err := c.resourceType(ctx, name)
		if status := transport.Status(err); status >= http.StatusBadRequest && status < http.StatusInternalServerError ||
			errorType(err) == "ResourceTypeUnavailable" {
			return false, nil
		} else if err != nil {
			return false, fmt.Errorf("reading resource type %s: %w", name, err)
		}
		schema.Delete("resource_type")
		schemas = append(schemas, schema)
	}
	return value.Equal(schemas[0], schemas[1]), nil
}

func (c *Client) resourceType(ctx context.Context, name string) (*value.Map, error) {
	return c.get(ctx, "/resource_types/"+url.PathEscape(name))
}
