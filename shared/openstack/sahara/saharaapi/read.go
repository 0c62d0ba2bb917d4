package saharaapi

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"tenon/shared/base/value"
)

// Templates lists the project's templates of a kind, and other projects' public ones. A name narrows
// the list, but other names may remain, because most databases treat it as a pattern.
func (c *Client) Templates(ctx context.Context, kind Kind, name string) (Templates, error) {
	return list(ctx, c, kind, name, decodeTemplate)
}

// Clusters lists the project's clusters, and other projects' public ones.
func (c *Client) Clusters(ctx context.Context) ([]*Cluster, error) {
	return list(ctx, c, clusterKind, "", decodeCluster)
}

func list[T any](ctx context.Context, c *Client, kind Kind, name string, decode func(Kind, *value.Map) T) ([]T, error) {
	path, key := kind.path(), kind.key()+"s"
	if name != "" {
		path += "?name=" + url.QueryEscape(name)
	}
	reply, err := c.call(ctx, http.MethodGet, path, nil, key)
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", kind, err)
	}
	var objects []T
	for _, fields := range reply.Maps(key) {
		objects = append(objects, decode(kind, fields))
	}
	return objects, nil
}

// Owns tells whether a template belongs to the project that the user is signed in to.
func (c *Client) Owns(template *Template) bool { return template.ProjectID == c.v2.ProjectID() }

// FindOwn returns the project's own template of a name, or nil if the list has none.
func (c *Client) FindOwn(templates Templates, name string) *Template {
	return templates.find(func(t *Template) bool { return t.Name == name && c.Owns(t) })
}

// Processes lists the node processes that a version of a plugin has.
func (c *Client) Processes(ctx context.Context, plugin, version string) ([]string, error) {
	reply, err := c.call(ctx, http.MethodGet, "/plugins/"+url.PathEscape(plugin)+"/"+url.PathEscape(version), nil, "plugin")
	if err != nil {
		return nil, fmt.Errorf("reading version %s of plugin %s: %w", version, plugin, err)
	}
	byService := reply.Map("plugin").Map("node_processes")
	var processes []string
	for _, service := range byService.Keys() {
		processes = append(processes, value.Only[string](byService.List(service))...)
	}
	return processes, nil
}
