package heatstackinfo

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/auth"
)

// projectID resolves a project's name among the user's own projects, then among all if the user may
// list them. What is no known name is taken for an id.
func projectID(ctx context.Context, session *auth.Session, project string) (string, error) {
	if project == session.ProjectID() {
		return project, nil
	}
	keystone, err := session.Service(ctx, "identity")
	if err != nil {
		return "", err
	}
	for _, path := range []string{"/auth/projects", "/projects?name=" + url.QueryEscape(project)} {
		ids, err := idsNamed(ctx, keystone, path, project)
		switch {
		case err != nil && transport.Status(err) != http.StatusForbidden:
			return "", fmt.Errorf("looking up project %s: %w", project, err)
		case len(ids) > 1:
			return "", fmt.Errorf("several projects are called %s; give one of their ids: %s", project, strings.Join(ids, ", "))
		case len(ids) == 1:
			return ids[0], nil
		}
	}
	return project, nil
}

func idsNamed(ctx context.Context, keystone *auth.Service, path, name string) (ids []string, err error) {
	reply, err := keystone.Do(ctx, transport.Request{Method: http.MethodGet, URL: path})
	if err != nil {
		return nil, err
	}
	found, err := reply.Map()
	for _, project := range found.Maps("projects") {
		if project.Text("name") == name {
			ids = append(ids, project.Text("id"))
		}
	}
	return ids, err
}
