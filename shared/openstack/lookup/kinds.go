package lookup

import (
	"context"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/flavors"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/security/groups"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/networks"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/openstack/auth"
)

// Kind is a kind of object that users name.
type Kind struct {
	noun string
	list func(context.Context, *auth.Session) ([]object, error)
	// prefersOwn makes a name mean the project's own object, if it has one of that name.
	prefersOwn bool
}

// object is what a lookup needs to know of a flavor, a network and so on.
type object struct{ id, name, projectID string }

// The kinds.
var (
	Flavor = &Kind{noun: "flavor", list: lister(nova,
		func(c *gophercloud.ServiceClient) pagination.Pager { return flavors.ListDetail(c, nil) },
		flavors.ExtractFlavors,
		func(f flavors.Flavor) object { return object{id: f.ID, name: f.Name} },
	)}
	Network = &Kind{noun: "network", list: lister(neutron,
		func(c *gophercloud.ServiceClient) pagination.Pager { return networks.List(c, nil) },
		networks.ExtractNetworks,
		func(n networks.Network) object { return object{n.ID, n.Name, n.ProjectID} },
	)}
	// An administrator sees the group "default" of every project.
	SecurityGroup = &Kind{noun: "security group", prefersOwn: true, list: lister(neutron,
		func(c *gophercloud.ServiceClient) pagination.Pager { return groups.List(c, groups.ListOpts{}) },
		groups.ExtractGroups,
		func(g groups.SecGroup) object { return object{g.ID, g.Name, g.ProjectID} },
	)}
)

func nova(ctx context.Context, session *auth.Session) (*auth.Service, error) {
	return session.Service(ctx, "compute")
}

// neutron adds the API's version, which some catalogs include and others leave out.
func neutron(ctx context.Context, session *auth.Session) (*auth.Service, error) {
	service, err := session.Service(ctx, "network")
	if err != nil {
		return nil, err
	}
	return service.At(func(address, _ string) string { return strings.TrimSuffix(address, "/v2.0") + "/v2.0" }), nil
}

// lister makes a Kind's list function from gophercloud's functions for that kind.
func lister[T any](
	connect func(context.Context, *auth.Session) (*auth.Service, error),
	list func(*gophercloud.ServiceClient) pagination.Pager,
	extract func(pagination.Page) ([]T, error),
	describe func(T) object,
) func(context.Context, *auth.Session) ([]object, error) {
	return func(ctx context.Context, session *auth.Session) ([]object, error) {
		service, err := connect(ctx, session)
		if err != nil {
			return nil, err
		}
		items, err := auth.List(ctx, service, list, extract)
		objects := make([]object, len(items))
		for i, item := range items {
			objects[i] = describe(item)
		}
		return objects, err
	}
}
