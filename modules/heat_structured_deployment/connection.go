package heatstructureddeployment

import (
	"context"

	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/lookup"
)

// connector is a heatapi.Connector that, once connected, can also look a server up in Nova.
type connector interface {
	heatapi.Connector
	ServerIsGone(ctx context.Context, id string) (bool, error)
}

type connection struct{ heatapi.Connection }

func (c *connection) ServerIsGone(ctx context.Context, id string) (bool, error) {
	return lookup.ServerIsGone(ctx, c.Session, id)
}
