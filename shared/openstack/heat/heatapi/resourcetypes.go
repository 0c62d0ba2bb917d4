package heatapi

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Schema reads a resource type's properties, attributes and status. It is nil if Heat does not offer the type.
func (c *Client) Schema(ctx context.Context, resourceType string) (*value.Map, error) {
	schema, err := c.resourceType(ctx, resourceType)
	if isNoSuchType(err) {
		return nil, nil
	}
	return schema, err
}

// isNoSuchType also covers a type that is hidden, or whose service the cloud lacks.
func isNoSuchType(err error) bool {
	return IsNotFound(err) || IsBadRequest(err) || errorType(err) == "ResourceTypeUnavailable"
}

// TypeNames lists the resource types that the cloud offers. It leaves out those of the services that it lacks.
func (c *Client) TypeNames(ctx context.Context) ([]string, error) {
	reply, err := c.get(ctx, "/resource_types")
	return value.Only[string](reply.List("resource_types")), err
}

// MapsType tells whether the cloud's own registry makes one resource type the same as another.
func (c *Client) MapsType(ctx context.Context, from, to string) (bool, error) {
	var schemas []*value.Map
	for _, name := range []string{from, to} {
		schema, err := c.resourceType(ctx, name)
		if status := transport.Status(err); status >= http.StatusBadRequest && status < http.StatusInternalServerError || isNoSuchType(err) {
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
