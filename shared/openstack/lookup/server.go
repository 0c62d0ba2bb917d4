package lookup

import (
	"context"
	"net/http"
	"net/url"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/cloudapi"
)

// ServerIsGone tells whether Nova says that it has no server with an id. A cloud without Nova says nothing.
func ServerIsGone(ctx context.Context, session *auth.Session, id string) (bool, error) {
	if !session.HasService(string(cloudapi.Nova)) {
		return false, nil
	}
	service, err := cloudapi.Nova.Find(ctx, session)
	if err == nil {
		err = servers.Get(ctx, service.Gophercloud(), url.PathEscape(id)).Err
	}
	if transport.Status(err) == http.StatusNotFound {
		return true, nil
	}
	return false, err
}
