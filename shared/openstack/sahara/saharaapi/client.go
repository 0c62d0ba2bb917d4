// Package saharaapi is a client of Sahara's template API. It speaks v1.1 or v2, as the catalog offers,
// and shows callers v2's field names.
package saharaapi

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/auth"
)

// Kind is a kind of object, in words.
type Kind string

// The kinds.
const (
	NodeGroupTemplate Kind = "node group template"
	ClusterTemplate   Kind = "cluster template"
	Cluster           Kind = "cluster"
)

func (k Kind) path() string { return "/" + strings.ReplaceAll(string(k), " ", "-") + "s" }

func (k Kind) key() string { return strings.ReplaceAll(string(k), " ", "_") }

// Client talks to one project's Sahara.
type Client struct {
	Session *auth.Session
	// v1 is nil unless the catalog offers v1.1.
	v1, v2 *auth.Service
}

var versioned = regexp.MustCompile(`/(v1\.[01](/[^/]+)?|v2(/[^/]+)?)$`)

// Connect signs in and finds Sahara.
func Connect(ctx context.Context, env *runenv.Env, connection *auth.Connection) (*Client, error) {
	service, err := connection.Connect(ctx, env, "data-processing")
	if err != nil {
		return nil, err
	}
	root := func(address string) string { return versioned.ReplaceAllString(address, "") }
	client := &Client{Session: service.Session, v2: service.At(func(address, _ string) string { return root(address) + "/v2" })}
	if listed := service.URL(); strings.HasPrefix(listed, root(listed)+"/v1") {
		client.v1 = service.At(func(address, projectID string) string { return root(address) + "/v1.1/" + projectID })
	}
	return client, nil
}

// NeedsV2 tells whether v1.1 cannot write a field.
func NeedsV2(field string) bool { return strings.HasPrefix(field, "boot_") }

func (c *Client) call(ctx context.Context, method, path string, body *value.Map) (transport.Reply, error) {
	service := c.v2
	if c.v1 != nil && !slices.ContainsFunc(body.Keys(), NeedsV2) {
		service, body = c.v1, renamed(body, "plugin_version", "hadoop_version")
		if method == http.MethodPatch {
			method = http.MethodPut
		}
	}
	request := transport.Request{Method: method, URL: path}
	if body.Len() > 0 {
		request.Body = body
	}
	return service.Do(ctx, request)
}

func renamed(fields *value.Map, from, to string) *value.Map {
	if !fields.Has(from) {
		return fields
	}
	fields = fields.Clone()
	fields.Set(to, fields.Get(from))
	fields.Delete(from)
	return fields
}

func asV2(object *value.Map) *value.Map {
	return renamed(renamed(object, "hadoop_version", "plugin_version"), "tenant_id", "project_id")
}

// read sends a request, and returns the value under key in the reply.
func (c *Client) read(ctx context.Context, method, path string, body *value.Map, key string) (any, error) {
	reply, err := c.call(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	fields, err := reply.Map()
	if err == nil && !fields.Has(key) {
		err = fmt.Errorf("the reply has no %s; check the data-processing endpoint", key)
	}
	return fields.Get(key), err
}

// List returns every object that the project can see, with other projects' public ones. A name
// narrows the list, but not exactly: most databases take it for a pattern.
func (c *Client) List(ctx context.Context, kind Kind, name string) ([]*value.Map, error) {
	path := kind.path()
	if name != "" {
		path += "?name=" + url.QueryEscape(name)
	}
	found, err := c.read(ctx, http.MethodGet, path, nil, kind.key()+"s")
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", kind, err)
	}
	list, _ := found.([]any)
	objects := value.Only[*value.Map](list)
	for i, object := range objects {
		objects[i] = asV2(object)
	}
	return objects, nil
}

// Owns tells whether an object is the project's own.
func (c *Client) Owns(object *value.Map) bool {
	return object.Text("project_id") == c.Session.ProjectID()
}

// Own picks the project's own object of a name from a list, or nil.
func (c *Client) Own(objects []*value.Map, name string) *value.Map {
	for _, object := range objects {
		if object.Text("name") == name && c.Owns(object) {
			return object
		}
	}
	return nil
}

// Create makes a template, and returns its id. Another run's making it first is an ErrConflict.
func (c *Client) Create(ctx context.Context, kind Kind, fields *value.Map) (string, error) {
	made, err := c.read(ctx, http.MethodPost, kind.path(), fields, kind.key())
	if fault := errorName(err); fault == "NAME_ALREADY_EXISTS" || fault == "DB_DUPLICATE_ENTRY" {
		err = fmt.Errorf("%w; %w", err, transport.ErrConflict)
	}
	if err != nil {
		return "", fmt.Errorf("creating %s %s: %w", kind, fields.Text("name"), err)
	}
	template, _ := made.(*value.Map)
	return template.Text("id"), nil
}

// Update replaces the given fields of a template.
func (c *Client) Update(ctx context.Context, kind Kind, template, fields *value.Map) error {
	if _, err := c.call(ctx, http.MethodPatch, kind.path()+"/"+template.Text("id"), fields); err != nil {
		return fmt.Errorf("updating %s %s: %w", kind, template.Text("name"), err)
	}
	return nil
}

// Delete deletes a template. One that is already gone is no error.
func (c *Client) Delete(ctx context.Context, kind Kind, template *value.Map) error {
	_, err := c.call(ctx, http.MethodDelete, kind.path()+"/"+template.Text("id"), nil)
	if err != nil && errorName(err) != "NOT_FOUND" {
		return fmt.Errorf("deleting %s %s: %w", kind, template.Text("name"), err)
	}
	return nil
}

// Processes lists the node processes that a version of a plugin has.
func (c *Client) Processes(ctx context.Context, plugin, version string) ([]string, error) {
	found, err := c.read(ctx, http.MethodGet, "/plugins/"+url.PathEscape(plugin)+"/"+url.PathEscape(version), nil, "plugin")
	if err != nil {
		return nil, fmt.Errorf("reading version %s of plugin %s: %w", version, plugin, err)
	}
	details, _ := found.(*value.Map)
	var processes []string
	for _, service := range details.Map("node_processes").Keys() {
		processes = append(processes, value.Only[string](details.Map("node_processes").List(service))...)
	}
	return processes, nil
}

func errorName(err error) string { return transport.Field(err, "error_name") }
