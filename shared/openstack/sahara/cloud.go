// Package sahara is what the Sahara modules share: the templates' fields and how they compare, the
// steps that are the same for both kinds of template, and the note that backs up node groups.
package sahara

import (
	"context"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/lookup"
	"tenon/shared/openstack/sahara/saharaapi"
)

// Cloud is the services that a Sahara task uses once it has signed in.
type Cloud struct {
	Client *saharaapi.Client
	// NewDirectory returns a directory with an empty cache. Each observation needs its own, since
	// names may have changed after an earlier one.
	NewDirectory func() Directory
}

// Directory translates the names and ids of flavors, networks and security groups, as lookup.Directory does.
type Directory interface {
	ID(ctx context.Context, kind *lookup.Kind, nameOrID string) (string, error)
	Canonical(ctx context.Context, kind *lookup.Kind, nameOrID string) (string, error)
}

// Connector declares the options that name a cloud, and signs in to that cloud.
type Connector interface {
	option.Group
	Connect(ctx context.Context, env *runenv.Env) (Cloud, error)
}

// Connection is the Connector for a real cloud.
type Connection struct{ auth.Connection }

// Connect signs in and finds Sahara.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env) (Cloud, error) {
	service, err := c.Connection.Connect(ctx, env, saharaapi.ServiceType)
	if err != nil {
		return Cloud{}, err
	}
	return Cloud{Client: saharaapi.New(service), NewDirectory: func() Directory { return lookup.New(service.Session) }}, nil
}
