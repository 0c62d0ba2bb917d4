// Package cloudapi reads and writes the objects that Heat builds, in Nova, Neutron, Cinder and Glance.
//
// The objects are mappings, because their use is to be compared with a template's properties.
package cloudapi

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/auth"
)

// Cloud is the services of one region, as one user sees them.
type Cloud interface {
	List(ctx context.Context, of Collection, filter url.Values) ([]*value.Map, error)
	// Get returns nil if the service itself says that there is no such object.
	Get(ctx context.Context, of Collection, id string) (*value.Map, error)
	Write(ctx context.Context, w Write) error
	ProjectID() string
	UserName(ctx context.Context) (string, error)
}

// Write is a request that changes something.
type Write struct {
	To           Collection
	Method, Path string
	Body         *value.Map
}

// Client is the Cloud of a session.
type Client struct{ *auth.Session }

// List reads every page of a list.
func (c Client) List(ctx context.Context, of Collection, filter url.Values) ([]*value.Map, error) {
	listed, err := List[json.RawMessage](ctx, c.Session, of, filter)
	objects := make([]*value.Map, len(listed))
	for i := 0; i < len(listed) && err == nil; i++ {
		objects[i], err = value.ParseMap(listed[i])
	}
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", of.Noun, err)
	}
	return objects, nil
}

// List reads every page of a list into a type that has only the fields that the caller needs.
func List[T any](ctx context.Context, session *auth.Session, of Collection, filter url.Values) ([]T, error) {
	service, err := of.Service.Find(ctx, session)
	if err != nil {
		return nil, err
	}
	query := url.URL{RawQuery: filter.Encode()}
	return auth.List[T](ctx, service, func(client *gophercloud.ServiceClient) pagination.Pager {
		client.Microversion = of.Version
		return pagination.NewPager(client, client.ServiceURL(of.ListPath)+query.String(), nil)
	}, of.ListKey)
}

// Get reads one object.
func (c Client) Get(ctx context.Context, of Collection, id string) (*value.Map, error) {
	reply, err := c.send(ctx, of, http.MethodGet, of.Address(id), nil)
	if isNotFound(err) {
		return nil, nil
	} else if err == nil && reply.Map(of.Key) == nil {
		err = fmt.Errorf("the reply has no %s; check the service's address", of.Key)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s %s: %w", of.Noun, id, err)
	}
	return reply.Map(of.Key), nil
}

// Write sends a write. It is no error to delete what is already gone.
func (c Client) Write(ctx context.Context, w Write) error {
	_, err := c.send(ctx, w.To, w.Method, w.Path, w.Body)
	if w.Method == http.MethodDelete && isNotFound(err) {
		return nil
	}
	return err
}

func (c Client) send(ctx context.Context, to Collection, method, path string, body *value.Map) (*value.Map, error) {
	service, err := to.Service.Find(ctx, c.Session)
	if err != nil {
		return nil, err
	}
	var reply json.RawMessage
	options := &gophercloud.RequestOpts{OkCodes: []int{http.StatusOK, http.StatusCreated, http.StatusAccepted, http.StatusNoContent}}
	if body != nil {
		options.JSONBody = json.RawMessage(value.JSON(body))
	}
	if method == http.MethodGet {
		options.JSONResponse = &reply
	}
	client := service.Gophercloud()
	client.Microversion = to.Version
	//nolint:bodyclose // gophercloud closes it.
	if _, err = client.Request(ctx, method, client.ServiceURL(path), options); err != nil || reply == nil {
		return nil, err
	}
	return value.ParseMap(reply)
}

// isNotFound tells whether the service itself, and no proxy, says that there is no such object.
// Neutron gives the type HTTPNotFound to an address that it does not serve.
func isNotFound(err error) bool {
	ofNeutron := transport.Field(err, "NeutronError.type")
	isOwn := transport.Field(err, "itemNotFound.message") != "" || ofNeutron != "" && ofNeutron != "HTTPNotFound"
	return isOwn && transport.Status(err) == http.StatusNotFound
}
