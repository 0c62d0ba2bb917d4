package heatapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// templateURL matches the address to which Heat redirects, which holds the name and the id.
var templateURL = lazy.Regexp(`/stacks/([^/]+)/([^/]+)/template$`)

func (r Ref) path() string { return "/stacks/" + url.PathEscape(r.Name) + "/" + url.PathEscape(r.ID) }

// Find looks a stack up by name or id. It returns nil if there is none.
func (c *Client) Find(ctx context.Context, name string) (*Ref, error) {
	ref, err := c.lookUp(ctx, name)
	if ref != nil && ref.Name != name && strings.EqualFold(ref.Name, name) {
		return nil, fmt.Errorf("there is no stack %s, but there is %s (%s), and this Heat takes the two names as one; "+
			"write that name to manage that stack, or choose another", name, ref.Name, ref.ID)
	}
	return ref, err
}

// lookUp is Find without the check of the name's case. A Heat on MySQL matches names in any case.
func (c *Client) lookUp(ctx context.Context, name string) (*Ref, error) {
	// For a stack called "detail", /stacks/NAME alone would be the detailed list of all stacks.
	reply, err := c.do(ctx, transport.Request{
		Method: http.MethodGet, URL: "/stacks/" + url.PathEscape(name) + "/template", KeepRedirect: true,
	})
	if IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("looking up stack %s: %w", name, err)
	}
	match := templateURL().FindStringSubmatch(reply.Header.Get("Location"))
	if match == nil {
		return nil, fmt.Errorf("looking up stack %s: the reply is not Heat's; check the orchestration endpoint %s", name, c.service.URL())
	}
	return &Ref{Name: match[1], ID: match[2]}, nil
}

// Show describes a stack. Resolving its outputs can take Heat far longer than the rest.
func (c *Client) Show(ctx context.Context, ref Ref, withOutputs bool) (*Stack, error) {
	stack, err := c.show(ctx, ref, withOutputs)
	if err != nil {
		return nil, err
	}
	return c.withOutputsOfItsRegion(ctx, stack), nil
}

// FindAndShow describes the stack with a name or an id, or returns nil if there is none. By its id, Heat also finds
// the record of a deleted stack, so most callers must check Exists.
func (c *Client) FindAndShow(ctx context.Context, name string, withOutputs bool) (*Stack, error) {
	ref, err := c.Find(ctx, name)
	if ref == nil {
		return nil, err
	}
	stack, err := c.Show(ctx, *ref, withOutputs)
	if IsNotFound(err) { // It was deleted after the lookup.
		return nil, nil
	}
	return stack, err
}

func (c *Client) show(ctx context.Context, ref Ref, withOutputs bool) (*Stack, error) {
	reply, err := c.get(ctx, fmt.Sprintf("%s?resolve_outputs=%t", ref.path(), withOutputs))
	if err == nil && reply.Map("stack").Text("stack_status") == "" {
		err = errors.New("the reply describes no stack; check Heat's address")
	}
	if err != nil {
		return nil, fmt.Errorf("reading stack %s: %w", ref.Name, err)
	}
	return decodeStack(reply.Map("stack")), nil
}

// input reads a stack's "template", "environment" or "files".
func (c *Client) input(ctx context.Context, ref Ref, part string) (*value.Map, error) {
	reply, err := c.get(ctx, ref.path()+"/"+part)
	if err != nil {
		return nil, fmt.Errorf("reading the %s of stack %s: %w", part, ref.Name, err)
	}
	return reply, nil
}

// Template reads a stack's template alone.
func (c *Client) Template(ctx context.Context, ref Ref) (*value.Map, error) {
	return c.input(ctx, ref, "template")
}

// Inputs reads what the stack was last given.
func (c *Client) Inputs(ctx context.Context, ref Ref) (template.Inputs, error) {
	var top, environment, files *value.Map
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { top, err = c.Template(ctx, ref); return err },
		func(ctx context.Context) (err error) { environment, err = c.input(ctx, ref, "environment"); return err },
		func(ctx context.Context) (err error) { files, err = c.input(ctx, ref, "files"); return err },
	)
	return template.Stored(top, environment, files), err
}
