// Package heatapi is a client of Heat's API.
package heatapi

import (
	"context"
	"fmt"
	"net/http"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/auth"
)

// Client talks to one project's Heat.
type Client struct {
	Session *auth.Session
	service *auth.Service
}

// Connect signs in and finds Heat.
func Connect(ctx context.Context, run *engine.Run, connection *auth.Connection) (*Client, error) {
	session, err := connection.SignIn(ctx, run)
	if err != nil {
		return nil, err
	}
	service, err := session.Service(ctx, "orchestration")
	return &Client{session, service}, err
}

// call sends a request whose reply is a JSON object.
func (c *Client) call(ctx context.Context, method, path string, body any) (*value.Map, error) {
	reply, err := c.service.Do(ctx, transport.Request{Method: method, URL: path, Body: body})
	if err != nil {
		return nil, err
	}
	return reply.Map()
}

func (c *Client) get(ctx context.Context, path string) (*value.Map, error) {
	return c.call(ctx, http.MethodGet, path, nil)
}

// list reads the objects under key, and fails if the reply has no such list.
func (c *Client) list(ctx context.Context, path, key string) ([]*value.Map, error) {
	reply, err := c.get(ctx, path)
	if err == nil && !reply.Has(key) {
		err = fmt.Errorf("the reply has no %s; check Heat's address", key)
	}
	return reply.Maps(key), err
}

// ErrorType returns the name that Heat gave to the fault behind err, or "".
func ErrorType(err error) string { return transport.Field(err, "error.type") }

// IsNotFound tells Heat's "no such stack" from the 404 of a wrong address, or of a fault within a stack.
func IsNotFound(err error) bool {
	return transport.Status(err) == http.StatusNotFound && (ErrorType(err) == "EntityNotFound" || ErrorType(err) == "StackNotFound")
}
