package lookup

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/projects"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/auth"
)

// ProjectID looks for a name among the user's own projects, then among all projects if the user may
// list them. Text that is no project's name is assumed to be an id.
func ProjectID(ctx context.Context, session *auth.Session, nameOrID string) (string, error) {
	if nameOrID == session.ProjectID() {
		return nameOrID, nil
	}
	keystone, err := session.Service(ctx, "identity")
	if err != nil {
		return "", err
	}
	listAll := func(c *gophercloud.ServiceClient) pagination.Pager {
		return projects.List(c, projects.ListOpts{Name: nameOrID})
	}
	for _, list := range []func(*gophercloud.ServiceClient) pagination.Pager{projects.ListAvailable, listAll} {
		listed, err := auth.List[object](ctx, keystone, list, "projects")
		if err != nil && transport.Status(err) != http.StatusForbidden {
			return "", fmt.Errorf("looking up project %s: %w", nameOrID, err)
		}
		if ids := idsNamed(listed, nameOrID); len(ids) == 1 {
			return ids[0], nil
		} else if len(ids) > 1 {
			return "", fmt.Errorf("several projects are called %s; give one of their ids: %s", nameOrID, strings.Join(ids, ", "))
		}
	}
	return nameOrID, nil
}

func idsNamed(listed []object, name string) (ids []string) {
	for _, project := range listed {
		if project.Name == name {
			ids = append(ids, project.ID)
		}
	}
	return ids
}
