package heatapi

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"strings"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Definition is what a create or an update sends.
type Definition struct {
	// Template may be nil in a partial update.
	Template, Environment *value.Map
	// Files maps each file's name to its text.
	Files *value.Map
	// Tags and Rollback are not sent if they are nil.
	Tags     []string
	Rollback *bool
	// Timeout is Heat's limit for the action. It is not sent if it is under a minute.
	Timeout time.Duration
}

// body is the JSON of a request. newName is "" in an update.
func (d Definition) body(newName string) *value.Map {
	body := value.MapOf("environment", d.Environment, "files", d.Files)
	body.SetIf(newName != "", "stack_name", newName)
	body.SetIf(d.Template != nil, "template", d.Template)
	body.SetIf(d.Tags != nil, "tags", strings.Join(d.Tags, ","))
	body.SetIf(d.Rollback != nil, "disable_rollback", d.Rollback != nil && !*d.Rollback)
	body.SetIf(d.Timeout >= time.Minute, "timeout_mins", int(math.Ceil(d.Timeout.Minutes())))
	return body
}

// Create starts to create a stack.
func (c *Client) Create(ctx context.Context, name string, definition Definition) (Ref, error) {
	reply, err := c.call(ctx, http.MethodPost, "/stacks", definition.body(name))
	if transport.Status(err) == http.StatusForbidden && c.service.UsesApplicationCredential() {
		err = fmt.Errorf("%w; Heat makes a trust for a new stack, which Keystone denies to an application "+
			"credential: create the stack with a password, after which the credential can update it", err)
	}
	return Ref{Name: name, ID: reply.Map("stack").Text("id")}, err
}

// dryRun sends a request that writes nothing. Heat answers some invalid templates with a 500, so that is not retried.
func (c *Client) dryRun(ctx context.Context, method, path string, body any) (*value.Map, error) {
	return c.call(transport.NoRetryOn500(transport.Harmless(ctx)), method, path, body)
}

// PreviewCreate asks whether Heat would accept Create.
func (c *Client) PreviewCreate(ctx context.Context, name string, definition Definition) error {
	_, err := c.dryRun(ctx, http.MethodPost, "/stacks/preview", definition.body(name))
	return err
}

// Validate asks whether a template is valid, whatever values the parameters that are left out will have.
func (c *Client) Validate(ctx context.Context, definition Definition) error {
	body := value.MapOf("template", definition.Template, "environment", definition.Environment, "files", definition.Files)
	_, err := c.dryRun(ctx, http.MethodPost, "/validate", body)
	return err
}

// Update is a request to update a stack.
type Update struct {
	Definition
	// Partial keeps the stored inputs that the definition does not give, except for ClearParameters.
	Partial         bool
	ClearParameters []string
	// Converge has Heat compare the template with the real resources.
	Converge bool
}

func (u Update) request(path string) transport.Request {
	method, body := http.MethodPut, u.body("")
	body.Set("converge", u.Converge)
	if u.Partial {
		method = http.MethodPatch
		body.SetIf(len(u.ClearParameters) > 0, "clear_parameters", u.ClearParameters)
	}
	return transport.Request{Method: method, URL: path, Body: body}
}

// Update starts to update a stack.
func (c *Client) Update(ctx context.Context, ref Ref, update Update) error {
	_, err := c.do(ctx, update.request(ref.path()))
	return err
}

// Preview is what Heat expects an update to do to each resource.
type Preview struct{ Added, Updated, Replaced, Deleted, Unchanged []Resource }

// PreviewUpdate asks whether Heat would accept Update, and what that would do.
func (c *Client) PreviewUpdate(ctx context.Context, ref Ref, update Update, withNested bool) (Preview, error) {
	r := update.request(fmt.Sprintf("%s/preview?show_nested=%t", ref.path(), withNested))
	reply, err := c.dryRun(ctx, r.Method, r.URL, r.Body)
	listed := func(key string) []Resource { return decodeAll(reply.Map("resource_changes").Maps(key), decodeResource) }
	return Preview{listed("added"), listed("updated"), listed("replaced"), listed("deleted"), listed("unchanged")}, err
}

// Delete starts to delete a stack. It is no error if the stack is already gone.
func (c *Client) Delete(ctx context.Context, ref Ref) error {
	_, err := c.do(ctx, transport.Request{Method: http.MethodDelete, URL: ref.path()})
	if IsNotFound(err) {
		return nil
	}
	return err
}
