// Package kubeapi is a small client of the Kubernetes API, for objects that live in a namespace.
package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	utilnet "k8s.io/apimachinery/pkg/util/net"

	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// smallPageSize keeps a page within the limit on a reply, even if every object has the largest size, as Helm's releases may.
const smallPageSize = "20"

// Client makes one task's requests to an API server. It is safe for concurrent use.
type Client struct {
	cluster Cluster
	debug   bool
	// env takes the server's warnings.
	env *runenv.Env

	mutex sync.Mutex
	// requests has the method and path of each request so far, for the option debug.
	requests []string
}

// Get reads an object. It returns nil if there is none.
func (c *Client) Get(ctx context.Context, ref Ref) (*Object, error) {
	document, err := c.call(ctx, http.MethodGet, ref.path(), nil)
	if isNotFound(err, ref) {
		return nil, nil
	} else if err != nil {
		return nil, c.wrapError("reading", ref, err)
	}
	return ParseObject(document), nil
}

// Cluster is equal for clients that share their credentials and connections.
func (c *Client) Cluster() Cluster { return c.cluster }

// Server is the API server's URL.
func (c *Client) Server() string { return c.cluster.Server }

// List reads the objects of a kind in a namespace that a label selector matches. An empty one matches all.
func (c *Client) List(ctx context.Context, kind Kind, namespace, selector string) ([]*Object, error) {
	var objects []*Object
	action := fmt.Sprintf("listing the %s in %s at %s", kind.resource(), namespace, c.cluster.Server)
	path := Ref{Kind: kind, Namespace: namespace}.collectionPath()
	query := url.Values{"limit": {"500"}}
	if selector != "" {
		query.Set("labelSelector", selector)
	}
	for range transport.MaxPages {
		page, err := c.call(ctx, http.MethodGet, path+"?"+query.Encode(), nil)
		if errors.Is(err, transport.ErrReplyTooLarge) && query.Get("limit") != smallPageSize {
			query.Set("limit", smallPageSize)
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", action, err)
		}
		for _, item := range page.Maps("items") {
			// The server leaves these two fields out of a list's items.
			document := value.MapOf("apiVersion", "v1", "kind", string(kind))
			document.Update(item)
			objects = append(objects, ParseObject(document))
		}
		next := page.Map("metadata").Text("continue")
		if next == "" {
			return objects, nil
		}
		query.Set("continue", next)
	}
	return nil, fmt.Errorf("%s: %w", action, transport.ErrTooManyPages)
}

// Save creates an object or, if it has a resourceVersion, updates that version. It returns the object
// as the server stored it. If someone else wrote first, the error is a transport.ErrConflict.
func (c *Client) Save(ctx context.Context, ref Ref, object *Object) (*Object, error) {
	return c.save(ctx, ref, object, "")
}

// DryRunSave asks whether the server would accept Save.
func (c *Client) DryRunSave(ctx context.Context, ref Ref, object *Object) error {
	_, err := c.save(transport.Harmless(ctx), ref, object, "&dryRun=All")
	return err
}

func (c *Client) save(ctx context.Context, ref Ref, object *Object, extraQuery string) (*Object, error) {
	action, method, path := "creating", http.MethodPost, ref.collectionPath()
	if object.Metadata.ResourceVersion != "" {
		action, method, path = "updating", http.MethodPut, ref.path()
	}
	saved, err := c.call(ctx, method, path+"?fieldManager=tenon"+extraQuery, object.Document())
	if err != nil {
		return nil, c.wrapError(action, ref, err)
	}
	return ParseObject(saved), nil
}

// Delete deletes an object. If it has changed or gone since it was read, the error is a
// transport.ErrConflict.
func (c *Client) Delete(ctx context.Context, ref Ref, object *Object) error {
	_, err := c.call(ctx, http.MethodDelete, ref.path(), value.MapOf(
		"apiVersion", "v1", "kind", "DeleteOptions",
		"preconditions", value.MapOf("uid", textOrNil(object.Metadata.UID), "resourceVersion", textOrNil(object.Metadata.ResourceVersion)),
	))
	return c.wrapError("deleting", ref, err)
}

// DryRunDelete asks whether the user may delete an object. It uses an access review, because the
// server ignores dryRun in the URL of a DELETE that has a body, and really deletes.
func (c *Client) DryRunDelete(ctx context.Context, ref Ref) error {
	review, err := c.call(transport.Harmless(ctx), http.MethodPost, "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", value.MapOf(
		"apiVersion", "authorization.k8s.io/v1", "kind", "SelfSubjectAccessReview",
		"spec", value.MapOf("resourceAttributes", value.MapOf(
			"verb", "delete", "resource", ref.Kind.resource(), "namespace", ref.Namespace, "name", ref.Name,
		)),
	))
	if err == nil && review.Map("status").Get("allowed") != true {
		err = fmt.Errorf("forbidden: the user cannot delete %s in that namespace", ref.Kind.resource())
	}
	return c.wrapError("deleting", ref, err)
}

// call sends one request, and returns the document in the reply.
func (c *Client) call(ctx context.Context, method, path string, body any) (*value.Map, error) {
	c.mutex.Lock()
	c.requests = append(c.requests, method+" "+path)
	c.mutex.Unlock()
	request := transport.Request{Method: method, URL: c.cluster.Server + path, Body: body}
	if method == http.MethodPatch {
		request.Header = http.Header{"Content-Type": {"application/merge-patch+json"}}
	}
	reply, err := transport.Do(ctx, c.cluster.HTTP, request)
	warnings, _ := utilnet.ParseWarningHeaders(reply.Header.Values("Warning")) // A malformed one is left out.
	for _, warning := range warnings {
		c.env.Warn("The API server warns: %s", warning.Text)
	}
	if err != nil {
		useStatusMessage(err)
		return nil, err
	}
	document, err := reply.Map()
	if err == nil && !document.Has("kind") {
		return nil, errors.New("the reply is not a Kubernetes object; check the kubeconfig's server")
	}
	return document, err
}
