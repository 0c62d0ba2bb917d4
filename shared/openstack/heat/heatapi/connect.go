package heatapi

import (
	"context"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/openstack/auth"
)

// Connector is the options that name a cloud, and the way to that cloud's Heat.
type Connector interface {
	option.Group
	Connect(ctx context.Context, env *runenv.Env) (*Client, error)
}

// Connection is the Connector of a real cloud.
type Connection struct {
	options auth.Connection
	// Session is set by Connect. It gives access to the cloud's other services.
	Session *auth.Session
}

// Options declares the ways to name a cloud.
func (c *Connection) Options() option.Set { return c.options.Options() }

// Connect signs in, and finds Heat in the catalog.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env) (*Client, error) {
	service, err := c.options.Connect(ctx, env, "orchestration")
	if err != nil {
		return nil, err
	}
	c.Session = service.Session
	return &Client{service: service, ids: service.IDCache()}, nil
}
