package heatapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

var (
	stackName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_.-]*$`)
	stackID   = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	stackPath = regexp.MustCompile(`/stacks/([^/]+)/([^/]+)/template$`)
)

// IsID tells a stack's id from a name.
func IsID(nameOrID string) bool { return stackID.MatchString(nameOrID) }

// CheckName refuses what can be neither a stack's name nor its id.
func CheckName(name string) error {
	if (len(name) > 255 || !stackName.MatchString(name)) && !IsID(name) {
		return fmt.Errorf("%q is no stack name: use a letter, then up to 254 letters, digits, _, . or -", name)
	}
	return nil
}

func (r Ref) path() string { return "/stacks/" + url.PathEscape(r.Name) + "/" + url.PathEscape(r.ID) }

// Find looks a stack up by name or id. It returns nil if there is none.
func (c *Client) Find(ctx context.Context, name string) (*Ref, error) {
	// The bare /stacks/NAME would mistake a stack called "detail" for the list of that name.
	reply, err := c.service.Do(ctx, transport.Request{
		Method: http.MethodGet, URL: "/stacks/" + url.PathEscape(name) + "/template", KeepRedirect: true,
	})
	if IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("looking up stack %s: %w", name, err)
	}
	match := stackPath.FindStringSubmatch(reply.Header.Get("Location"))
	if match == nil {
		return nil, fmt.Errorf("looking up stack %s: the reply is not Heat's; check the orchestration endpoint %s", name, c.service.URL())
	}
	return &Ref{Name: match[1], ID: match[2]}, nil
}

// Show describes a stack. Resolving its outputs can take Heat far longer than the rest.
func (c *Client) Show(ctx context.Context, ref Ref, withOutputs bool) (*Stack, error) {
	reply, err := c.get(ctx, fmt.Sprintf("%s?resolve_outputs=%t", ref.path(), withOutputs))
	if err == nil && reply.Map("stack").Text("stack_status") == "" {
		err = errors.New("the reply describes no stack")
	}
	if err != nil {
		return nil, fmt.Errorf("reading stack %s: %w", ref.Name, err)
	}
	return newStack(reply.Map("stack")), nil
}

// List returns the summaries of the stacks that match Heat's filters.
func (c *Client) List(ctx context.Context, filters url.Values) ([]*Stack, error) {
	found, err := c.list(ctx, "/stacks?"+filters.Encode(), "stacks")
	if err != nil {
		return nil, fmt.Errorf("listing stacks: %w", err)
	}
	stacks := make([]*Stack, len(found))
	for i, fields := range found {
		stacks[i] = newStack(fields)
	}
	return stacks, nil
}

// Part reads a stack's "template", "environment" or "files".
func (c *Client) Part(ctx context.Context, ref Ref, part string) (*value.Map, error) {
	reply, err := c.get(ctx, ref.path()+"/"+part)
	if err != nil {
		return nil, fmt.Errorf("reading the %s of stack %s: %w", part, ref.Name, err)
	}
	return reply, nil
}

// Inputs reads what the stack was last given.
func (c *Client) Inputs(ctx context.Context, ref Ref) (template.Inputs, error) {
	var top, environment, files *value.Map
	err := transport.Together(
		func() (err error) { top, err = c.Part(ctx, ref, "template"); return err },
		func() (err error) { environment, err = c.Part(ctx, ref, "environment"); return err },
		func() (err error) { files, err = c.Part(ctx, ref, "files"); return err },
	)
	return template.Stored(top, environment, files), err
}

// Resources lists a stack's resources, with those of its nested stacks.
func (c *Client) Resources(ctx context.Context, ref Ref) ([]*value.Map, error) {
	resources, err := c.list(ctx, ref.path()+"/resources?nested_depth="+everyLevel, "resources")
	if err != nil {
		return nil, fmt.Errorf("listing the resources of stack %s: %w", ref.Name, err)
	}
	return resources, nil
}

// StackOf returns the id of the stack that a listed or previewed resource is in.
func StackOf(resource *value.Map) string {
	return cmp.Or(resource.Map("stack_identity").Text("stack_id"), linkedID(resource, "stack"))
}

// NestedStackOf returns the id of a listed resource's nested stack, or "".
func NestedStackOf(resource *value.Map) string { return linkedID(resource, "nested") }

func linkedID(resource *value.Map, relation string) string {
	for _, link := range resource.Maps("links") {
		if link.Text("rel") == relation {
			return path.Base(link.Text("href"))
		}
	}
	return ""
}

// Properties reads the schema of each property of a resource type.
func (c *Client) Properties(ctx context.Context, kind string) (*value.Map, error) {
	schema, err := c.get(ctx, "/resource_types/"+url.PathEscape(kind))
	return schema.Map("properties"), err
}

// Create starts to create a stack.
func (c *Client) Create(ctx context.Context, body *value.Map) (Ref, error) {
	reply, err := c.call(ctx, http.MethodPost, "/stacks", body)
	if transport.Status(err) == http.StatusForbidden && c.Session.UsesApplicationCredential() {
		err = fmt.Errorf("%w; Heat makes a trust for a new stack, which Keystone denies to an application "+
			"credential: create the stack with a password, after which the credential can update it", err)
	}
	return Ref{Name: body.Text("stack_name"), ID: reply.Map("stack").Text("id")}, err
}

// PreviewCreate asks whether Heat would accept Create.
func (c *Client) PreviewCreate(ctx context.Context, body *value.Map) error {
	_, err := c.call(transport.Harmless(ctx), http.MethodPost, "/stacks/preview", body)
	return err
}

// Update starts to update a stack. A partial update keeps what body does not give.
func (c *Client) Update(ctx context.Context, ref Ref, body *value.Map, partial bool) error {
	_, err := c.service.Do(ctx, transport.Request{Method: updateMethod(partial), URL: ref.path(), Body: body})
	return err
}

// PreviewUpdate asks whether Heat would accept Update, and returns its lists of resources by fate.
func (c *Client) PreviewUpdate(ctx context.Context, ref Ref, body *value.Map, partial, nested bool) (*value.Map, error) {
	reply, err := c.call(transport.Harmless(ctx), updateMethod(partial), fmt.Sprintf("%s/preview?show_nested=%t", ref.path(), nested), body)
	return reply.Map("resource_changes"), err
}

func updateMethod(partial bool) string {
	if partial {
		return http.MethodPatch
	}
	return http.MethodPut
}

// Delete starts to delete a stack. One that is already gone is no error.
func (c *Client) Delete(ctx context.Context, ref Ref) error {
	_, err := c.service.Do(ctx, transport.Request{Method: http.MethodDelete, URL: ref.path()})
	if IsNotFound(err) {
		return nil
	}
	return err
}

// MapsType tells whether the cloud's own registry makes one resource type the same as another.
func (c *Client) MapsType(ctx context.Context, from, to string) (bool, error) {
	var schemas []*value.Map
	for _, name := range []string{from, to} {
		schema, err := c.get(ctx, "/resource_types/"+url.PathEscape(name))
		if status := transport.Status(err); status >= http.StatusBadRequest && status < http.StatusInternalServerError ||
			ErrorType(err) == "ResourceTypeUnavailable" {
			return false, nil
		} else if err != nil {
			return false, fmt.Errorf("reading resource type %s: %w", name, err)
		}
		schema.Delete("resource_type")
		schemas = append(schemas, schema)
	}
	return value.Equal(schemas[0], schemas[1]), nil
}
