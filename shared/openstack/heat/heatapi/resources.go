package heatapi

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// allLevels is a nested_depth beyond any stack's. Heat lowers it to its own limit.
const allLevels = "100"

// Resource is a resource of a stack, as Heat lists or previews it.
type Resource struct {
	Name, Type, Status, PhysicalID string
	CreatedAt, UpdatedAt           string
	// StackID is the stack that it is in. NestedStackID is its own nested stack, or "".
	StackID, NestedStackID string

	Raw *value.Map
}

// WasNeverMade tells whether Heat has only a row for the resource, with nothing behind it.
func (r Resource) WasNeverMade() bool {
	return strings.HasPrefix(r.Status, "INIT_") || r.Status == "DELETE_COMPLETE" || r.Status == "CREATE_FAILED" && r.PhysicalID == ""
}

func decodeResource(fields *value.Map) Resource {
	links := decodeAll(fields.Maps("links"), decodeLink)
	return Resource{
		Name:          fields.Text("resource_name"),
		Type:          fields.Text("resource_type"),
		Status:        fields.Text("resource_status"),
		PhysicalID:    fields.Text("physical_resource_id"),
		CreatedAt:     fields.Text("creation_time"),
		UpdatedAt:     fields.Text("updated_time"),
		StackID:       cmp.Or(fields.Map("stack_identity").Text("stack_id"), linkedID(links, "stack")),
		NestedStackID: linkedID(links, "nested"),
		Raw:           fields,
	}
}

// Resources lists a stack's resources, with those of its nested stacks.
func (c *Client) Resources(ctx context.Context, ref Ref) ([]Resource, error) {
	resources, err := list(ctx, c, ref.path()+"/resources?nested_depth="+allLevels, "resources", decodeResource)
	if err != nil {
		return nil, fmt.Errorf("listing the resources of stack %s: %w", ref.Name, err)
	}
	return resources, nil
}

// ResourceMetadata reads the metadata of one of the resources that Resources lists.
func (c *Client) ResourceMetadata(ctx context.Context, r Resource) (*value.Map, error) {
	reply, err := c.get(ctx, r.path()+"/metadata")
	if err != nil {
		return nil, fmt.Errorf("reading the metadata of resource %s: %w", r.Name, err)
	}
	return reply.Map("metadata"), nil
}

// Attribute reads one attribute of a listed resource. Heat gives nil for one that it cannot read.
func (c *Client) Attribute(ctx context.Context, r Resource, name string) (any, error) {
	reply, err := c.get(ctx, r.path()+"?with_attr="+url.QueryEscape(name))
	return reply.Map("resource").Map("attributes").Get(name), err
}

// MarkUnhealthy has the next update replace a listed resource or, with false, takes that back.
func (c *Client) MarkUnhealthy(ctx context.Context, r Resource, isUnhealthy bool, reason string) error {
	body := value.MapOf("mark_unhealthy", isUnhealthy, "resource_status_reason", reason)
	_, err := c.do(ctx, transport.Request{Method: http.MethodPatch, URL: r.path(), Body: body})
	return err
}

func (r Resource) path() string { return r.Stack().path() + "/resources/" + url.PathEscape(r.Name) }

// Stack is the stack that a listed resource is in.
func (r Resource) Stack() Ref { return r.linkedStack("stack") }

// NestedStack is the stack that a listed resource holds, if NestedStackID is set.
func (r Resource) NestedStack() Ref { return r.linkedStack("nested") }

func (r Resource) linkedStack(relation string) Ref {
	folder, id := path.Split(linked(decodeAll(r.Raw.Maps("links"), decodeLink), relation))
	return Ref{Name: path.Base(folder), ID: id}
}
