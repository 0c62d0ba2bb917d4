package heatstackinfo

import (
	"context"

	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/lookup"
)

// connector is a heatapi.Connector that, once connected, can also look a project up in Keystone.
type connector interface {
	heatapi.Connector
	FindProject(ctx context.Context, nameOrID string) (id string, err error)
}

type connection struct{ heatapi.Connection }

func (c *connection) FindProject(ctx context.Context, nameOrID string) (string, error) {
	return lookup.ProjectID(ctx, c.Session, nameOrID)
}
