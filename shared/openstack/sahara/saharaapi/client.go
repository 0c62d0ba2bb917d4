// Package saharaapi is a client of Sahara's template API. It speaks v1.1 or v2, whichever the catalog
// lists. Callers always use v2's field names.
//
// Its objects are structs. Those that are compared, returned or sent back also keep Sahara's own
// fields, as Raw.
package saharaapi

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// ServiceType is Sahara's type in the catalog.
const ServiceType = "data-processing"

// Service is one version of Sahara's API, for a user who is signed in.
type Service interface {
	// Do sends a request whose URL is a path below the version's address.
	Do(ctx context.Context, r transport.Request) (transport.Reply, error)
	ProjectID() string
}

// Endpoint is Sahara's entry in the catalog.
type Endpoint[S Service] interface {
	URL() string
	// At returns the service at an address that is derived from the one in the catalog.
	At(rebase func(address, projectID string) string) S
}

// Client talks to one project's Sahara. It is safe for concurrent use.
type Client struct {
	// v1 is nil unless the catalog lists v1.1.
	v1, v2 Service
}

// New returns a client of the endpoint.
func New[S Service](endpoint Endpoint[S]) *Client {
	client := &Client{v2: endpoint.At(func(address, _ string) string { return withoutVersion(address) + "/v2" })}
	if listed := endpoint.URL(); strings.HasPrefix(listed, withoutVersion(listed)+"/v1") {
		client.v1 = endpoint.At(func(address, projectID string) string { return withoutVersion(address) + "/v1.1/" + projectID })
	}
	return client
}

var versionSuffix = lazy.Regexp(`/(v1\.[01](/[^/]+)?|v2(/[^/]+)?)$`)

func withoutVersion(address string) string { return versionSuffix().ReplaceAllString(address, "") }

// NeedsV2 tells whether only v2 can write a field.
func NeedsV2(field string) bool { return strings.HasPrefix(field, "boot_") }

// send takes a request in v2's form, and sends it to v1.1 if the catalog lists that and it has the fields.
func (c *Client) send(ctx context.Context, method, path string, body *value.Map) (transport.Reply, error) {
	service := c.v2
	if c.v1 != nil && !slices.ContainsFunc(body.Keys(), NeedsV2) {
		service, body = c.v1, renameKey(body, "plugin_version", "hadoop_version")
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

// call sends a request whose reply is a JSON object, and fails if that lacks the key.
func (c *Client) call(ctx context.Context, method, path string, body *value.Map, key string) (*value.Map, error) {
	reply, err := c.send(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	fields, err := reply.Map()
	if err == nil && !fields.Has(key) {
		err = fmt.Errorf("the reply has no %s; check the data-processing endpoint", key)
	}
	return fields, err
}

func withV2Names(fields *value.Map) *value.Map {
	return renameKey(renameKey(fields, "hadoop_version", "plugin_version"), "tenant_id", "project_id")
}

// renameKey does not alter fields.
func renameKey(fields *value.Map, from, to string) *value.Map {
	if !fields.Has(from) {
		return fields
	}
	fields = fields.Clone()
	fields.Set(to, fields.Get(from))
	fields.Delete(from)
	return fields
}

// errorName returns the name that Sahara gave to the fault behind err, or "".
func errorName(err error) string { return transport.Field(err, "error_name") }
