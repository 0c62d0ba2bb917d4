package heatstackinfo

import (
	"context"

	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/lookup"
)

// connector is an evidence.Connector that, once connected, can also look a project up in Keystone.
type connector interface {
	evidence.Connector
	FindProject(ctx context.Context, nameOrID string) (id string, err error)
}

type connection struct{ evidence.Connection }

func (c *connection) FindProject(ctx context.Context, nameOrID string) (string, error) {
	return lookup.ProjectID(ctx, c.Session, nameOrID)
}
