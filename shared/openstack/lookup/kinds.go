package lookup

import (
	"context"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/security/groups"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/networks"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/openstack/auth"
)

// Kind is a kind of object that users name.
type Kind struct {
	noun    string
	service func(context.Context, *auth.Session) (*auth.Service, error)
	pager   func(*gophercloud.ServiceClient) pagination.Pager
	// key is where a page has its objects.
	key string
	// prefersOwn makes a name mean the project's own object, if it has one of that name.
	prefersOwn bool
}

// object is what a lookup needs to know of a flavor, a network and so on.
type object struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	ProjectID string `json:"project_id"`
}

// The kinds.
var (
	Flavor = &Kind{
		noun: "flavor", service: nova, key: "flavors",
		// gophercloud's package for flavors has only the detailed list, which is slower.
		pager: func(c *gophercloud.ServiceClient) pagination.Pager {
			return pagination.NewPager(c, c.ServiceURL("flavors"), nil)
		},
	}
	Network = &Kind{
		noun: "network", service: neutron, key: "networks",
		pager: func(c *gophercloud.ServiceClient) pagination.Pager { return networks.List(c, nil) },
	}
	SecurityGroup = &Kind{
		noun: "security group", service: neutron, key: "security_groups",
		pager: func(c *gophercloud.ServiceClient) pagination.Pager { return groups.List(c, groups.ListOpts{}) },
		// An administrator sees the group "default" of every project.
		prefersOwn: true,
	}
)

func (k *Kind) list(ctx context.Context, session *auth.Session) ([]object, error) {
	service, err := k.service(ctx, session)
	if err != nil {
		return nil, err
	}
	return auth.List[object](ctx, service, k.pager, k.key)
}

func nova(ctx context.Context, session *auth.Session) (*auth.Service, error) {
	return session.Service(ctx, "compute")
}

func neutron(ctx context.Context, session *auth.Session) (*auth.Service, error) {
	return versioned(ctx, session, "network", "/v2.0")
}

func glance(ctx context.Context, session *auth.Session) (*auth.Service, error) {
	return versioned(ctx, session, "image", "/v2")
}

// versioned adds the API's version, which some catalogs include and others leave out.
func versioned(ctx context.Context, session *auth.Session, serviceType, version string) (*auth.Service, error) {
	service, err := session.Service(ctx, serviceType)
	if err != nil {
		return nil, err
	}
	return service.At(func(address, _ string) string { return strings.TrimSuffix(address, version) + version }), nil
}
