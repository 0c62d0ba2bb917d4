package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"tenon/shared/base/mask"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Client talks to one API server.
type Client struct {
	cluster
	debug bool

	mutex    sync.Mutex
	requests []string
}

// Ref names an object of the core API group.
type Ref struct {
	// Kind is "Secret", "ConfigMap" or "ServiceAccount".
	Kind, Namespace, Name string
}

func (r Ref) String() string { return r.Kind + " " + r.Namespace + "/" + r.Name }

func (r Ref) resource() string { return strings.ToLower(r.Kind) + "s" }

func (r Ref) collection() string { return "/api/v1/namespaces/" + r.Namespace + "/" + r.resource() }

func (r Ref) path() string { return r.collection() + "/" + r.Name }

var validName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`)

// CheckName refuses what cannot name an object, and so keeps users' text out of a URL's structure.
func CheckName(option, name string) error {
	if len(name) > 253 || !validName.MatchString(name) {
		return fmt.Errorf("option %s: %q is no Kubernetes name; use lower-case letters, digits, - and .", option, name) //nolint:staticcheck // The dot is one of the characters.
	}
	return nil
}

func (c *Client) call(ctx context.Context, method, path string, body any) (*value.Map, error) {
	c.mutex.Lock()
	c.requests = append(c.requests, method+" "+path)
	c.mutex.Unlock()
	reply, err := transport.Do(ctx, c.http, transport.Request{Method: method, URL: c.server + path, Body: body})
	if refusal, ok := errors.AsType[*transport.Refusal](err); ok && transport.Field(err, "message") != "" {
		refusal.Reason = transport.Field(err, "message")
	}
	if err != nil {
		return nil, err
	}
	object, err := reply.Map()
	if err == nil && !object.Has("kind") {
		err = errors.New("the reply is no Kubernetes object; check the kubeconfig's server")
	}
	return object, err
}

// isAbsent tells the server's word that the object is not there from the 404 of a wrong address.
func isAbsent(err error, ref Ref) bool {
	return transport.Field(err, "reason") == "NotFound" && transport.Field(err, "details.kind") == ref.resource()
}

// IsTaken tells whether a create failed only because the name is in use.
func IsTaken(err error) bool { return transport.Field(err, "reason") == "AlreadyExists" }

func (c *Client) failed(doing string, ref Ref, err error) error {
	if err == nil {
		return nil
	}
	err = fmt.Errorf("%s %s at %s: %w", doing, ref, c.server, err)
	switch {
	case transport.Status(err) == http.StatusConflict || isAbsent(err, ref):
		return fmt.Errorf("%w; %w", err, transport.ErrConflict)
	case transport.Status(err) == http.StatusNotFound && transport.Field(err, "details.kind") == "namespaces":
		return transport.MissingError{Err: fmt.Errorf("%w; create the namespace first", err)}
	case transport.Status(err) == http.StatusUnauthorized:
		return fmt.Errorf("%w; check the kubeconfig's credentials", err)
	default:
		return err
	}
}

// Get reads an object. It returns nil if there is none.
func (c *Client) Get(ctx context.Context, ref Ref) (*value.Map, error) {
	object, err := c.call(ctx, http.MethodGet, ref.path(), nil)
	if isAbsent(err, ref) {
		return nil, nil
	}
	return object, c.failed("reading", ref, err)
}

// List reads every object of ref's kind in its namespace.
func (c *Client) List(ctx context.Context, ref Ref) ([]*value.Map, error) {
	var objects []*value.Map
	doing := fmt.Sprintf("listing the %s in %s at %s", ref.resource(), ref.Namespace, c.server)
	query := url.Values{"limit": {"500"}}
	for range transport.MaxPages {
		page, err := c.call(ctx, http.MethodGet, ref.collection()+"?"+query.Encode(), nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", doing, err)
		}
		for _, item := range page.Maps("items") {
			object := value.MapOf("apiVersion", "v1", "kind", ref.Kind)
			object.Update(item)
			objects = append(objects, object)
		}
		if query.Set("continue", page.Map("metadata").Text("continue")); query.Get("continue") == "" {
			return objects, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", doing, transport.ErrTooManyPages)
}

// Save creates an object or, if it has a resourceVersion, replaces that version of it. Another
// writer's getting there first is an ErrConflict.
func (c *Client) Save(ctx context.Context, ref Ref, object *value.Map) (*value.Map, error) {
	return c.save(ctx, ref, object, "")
}

// TrySave asks whether the server would accept Save.
func (c *Client) TrySave(ctx context.Context, ref Ref, object *value.Map) error {
	_, err := c.save(transport.Harmless(ctx), ref, object, "&dryRun=All")
	return err
}

func (c *Client) save(ctx context.Context, ref Ref, object *value.Map, query string) (*value.Map, error) {
	doing, method, path := "creating", http.MethodPost, ref.collection()
	if object.Map("metadata").Has("resourceVersion") {
		doing, method, path = "updating", http.MethodPut, ref.path()
	}
	saved, err := c.call(ctx, method, path+"?fieldManager=tenon"+query, object)
	return saved, c.failed(doing, ref, err)
}

// Delete deletes the version of an object that was read, and no other.
func (c *Client) Delete(ctx context.Context, ref Ref, object *value.Map) error {
	metadata := object.Map("metadata")
	_, err := c.call(ctx, http.MethodDelete, ref.path(), value.MapOf(
		"apiVersion", "v1", "kind", "DeleteOptions",
		"preconditions", value.MapOf("uid", metadata.Get("uid"), "resourceVersion", metadata.Get("resourceVersion")),
	))
	return c.failed("deleting", ref, err)
}

// TryDelete asks whether the user may delete an object. A DELETE's own dry run is not used, since
// one with a body really deletes.
func (c *Client) TryDelete(ctx context.Context, ref Ref) error {
	review, err := c.call(transport.Harmless(ctx), http.MethodPost, "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", value.MapOf(
		"apiVersion", "authorization.k8s.io/v1", "kind", "SelfSubjectAccessReview",
		"spec", value.MapOf("resourceAttributes", value.MapOf(
			"verb", "delete", "resource", ref.resource(), "namespace", ref.Namespace, "name", ref.Name,
		)),
	))
	if err == nil && review.Map("status").Get("allowed") != true {
		err = fmt.Errorf("forbidden: the user cannot delete %s in that namespace", ref.resource())
	}
	return c.failed("deleting", ref, err)
}

// Results is the module_results of openshift-ansible's modules.
func (c *Client) Results(ref Ref, results any, exists bool) *value.Map {
	fields := value.MapOf(
		"returncode", value.Int(0),
		"cmd", mask.Verbatim{Value: "GET " + c.server + strings.TrimSuffix(ref.path(), "/")},
		"server", mask.Verbatim{Value: c.server},
		"results", results,
		"exists", exists,
	)
	if c.debug {
		fields.Set("requests", c.requests)
	}
	return fields
}
