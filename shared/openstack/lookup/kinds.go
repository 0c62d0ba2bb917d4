package lookup

import (
	"context"
	"net/url"

	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/cloudapi"
)

// Kind is a kind of object that users name.
type Kind struct {
	cloudapi.Collection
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
	Flavor  = &Kind{Collection: cloudapi.Flavors}
	Network = &Kind{Collection: cloudapi.Networks}
	// An administrator sees the group "default" of every project.
	SecurityGroup = &Kind{Collection: cloudapi.SecurityGroups, prefersOwn: true}
)

func (k *Kind) list(ctx context.Context, session *auth.Session, filter url.Values) ([]object, error) {
	return cloudapi.List[object](ctx, session, k.Collection, filter)
}
