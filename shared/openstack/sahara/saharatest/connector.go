package saharatest

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/openstack/lookup"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// Options is empty, because the server needs no credentials.
func (*Server) Options() option.Set { return nil }

// Connect makes the server a sahara.Connector.
func (s *Server) Connect(context.Context, *runenv.Env) (sahara.Cloud, error) {
	client := saharaapi.New(service{transporttest.Client(s.serve)})
	return sahara.Cloud{Client: client, NewDirectory: func() sahara.Directory { return Directory{} }}, nil
}

// service is both the catalog's entry and the API at that address.
type service struct{ client *http.Client }

func (service) URL() string { return "http://sahara.invalid" }

func (service) ProjectID() string { return ProjectID }

func (s service) At(func(address, projectID string) string) service { return s }

func (s service) Do(ctx context.Context, r transport.Request) (transport.Reply, error) {
	r.URL = s.URL() + r.URL
	return transport.Do(ctx, s.client, r)
}

// Directory has an object of every kind and name except "unknown". Its id is "id-" and the name.
type Directory struct{}

// ID returns the id for a name or an id.
func (Directory) ID(_ context.Context, _ *lookup.Kind, nameOrID string) (string, error) {
	if nameOrID == "unknown" {
		return "", fmt.Errorf("there is no %q", nameOrID)
	}
	return "id-" + strings.TrimPrefix(nameOrID, "id-"), nil
}

// Canonical returns the name for a name or an id.
func (Directory) Canonical(_ context.Context, _ *lookup.Kind, nameOrID string) (string, error) {
	return strings.TrimPrefix(nameOrID, "id-"), nil
}
