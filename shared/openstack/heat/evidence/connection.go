package evidence

import (
	"context"

	"tenon/shared/base/runenv"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/lookup"
)

// Services is what a plan asks of the services that Heat builds with.
type Services interface {
	Resolve(ctx context.Context, kind, name string) (id string, _ error)
	Cloud() cloudapi.Cloud
}

// Connector is a heatapi.Connector that, once connected, also reaches those services.
type Connector interface {
	heatapi.Connector
	Services
}

// Connection is the Connector of a real cloud.
type Connection struct {
	heatapi.Connection
	*lookup.Directory
}

// Connect signs in, and finds Heat in the catalog.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env) (*heatapi.Client, error) {
	client, err := c.Connection.Connect(ctx, env)
	c.Directory = lookup.New(c.Session)
	return client, err
}

// Cloud returns the services that Heat builds with.
func (c *Connection) Cloud() cloudapi.Cloud { return cloudapi.Client{Session: c.Session} }
