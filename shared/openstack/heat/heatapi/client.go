// Package heatapi is a client of Heat's API.
//
// Its objects are structs. Those that a task returns whole also keep Heat's own fields, as Raw.
package heatapi

import (
	"context"
	"fmt"
	"net/http"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/auth/tokencache"
)

// Service is Heat's endpoint, for a user who is signed in.
type Service interface {
	// Do sends a request whose URL is a path below the endpoint.
	Do(ctx context.Context, r transport.Request) (transport.Reply, error)
	URL() string
	ProjectID() string
	UsesApplicationCredential() bool
	// Regions returns the task's region, and the others in which this Heat may have built. Either
	// may be "", for Heat's default.
	Regions() (own string, others []string)
}

// Client talks to one project's Heat.
type Client struct {
	service Service
	// region is nil for the task's own.
	region *string
	// ids has the ids that earlier runs found, for Read to try first. It may be nil.
	ids *tokencache.IDs
}

// New returns a client of the service.
func New(service Service) *Client { return &Client{service: service} }

// do sends every request. Without the header, Heat would act in its default region.
func (c *Client) do(ctx context.Context, r transport.Request) (transport.Reply, error) {
	region, _ := c.service.Regions()
	if c.region != nil {
		region = *c.region
	}
	if region != "" {
		r.Header = http.Header{"X-Region-Name": {region}}
	}
	return c.service.Do(ctx, r)
}

// call sends a request whose reply is a JSON object.
func (c *Client) call(ctx context.Context, method, path string, body any) (*value.Map, error) {
	reply, err := c.do(ctx, transport.Request{Method: method, URL: path, Body: body})
	if err != nil {
		return nil, err
	}
	return reply.Map()
}

func (c *Client) get(ctx context.Context, path string) (*value.Map, error) {
	return c.call(ctx, http.MethodGet, path, nil)
}

// list reads the objects under key, and fails if the reply has no such list.
func list[T any](ctx context.Context, c *Client, path, key string, decode func(*value.Map) T) ([]T, error) {
	reply, err := c.get(ctx, path)
	if err == nil && !reply.Has(key) {
		err = fmt.Errorf("the reply has no %s; check Heat's address", key)
	}
	return decodeAll(reply.Maps(key), decode), err
}

func decodeAll[T any](objects []*value.Map, decode func(*value.Map) T) []T {
	decoded := make([]T, len(objects))
	for i, fields := range objects {
		decoded[i] = decode(fields)
	}
	return decoded
}

// Identify names a stack so that none of another project or region has the same text.
func (c *Client) Identify(name string) string {
	text := "stack " + name + " in project " + c.ProjectID()
	if region, _ := c.service.Regions(); region != "" {
		text += " and region " + region
	}
	return text
}

// ProjectID is the project that the user is signed in to.
func (c *Client) ProjectID() string { return c.service.ProjectID() }
