// Package heattest is a small Heat in memory, for unit tests. Its replies have the form of the real
// one's, and requests reach it through the real transport, so writes are refused and recorded as usual.
//
// Its actions take time, so a test runs in a bubble of testing/synctest: see Test.
package heattest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
)

const (
	// Project is the id of the project that the user is signed in to.
	Project  = "project-1"
	endpoint = "http://heat.invalid"
)

// Heat is an evidence.Connector and a heatapi.Service. It is safe for concurrent use.
type Heat struct {
	// ApplicationCredential says that the user signed in with one.
	ApplicationCredential bool

	routes *http.ServeMux
	// others is the services that Heat builds with. This Heat puts nothing in them.
	others Cloud

	mutex       sync.Mutex
	lastID      int
	requests    []Request
	faults      []*injection
	stacks      []*Stack
	events      []event
	configs     []*value.Map
	deployments map[string]*deployment
	answers     map[string]*value.Map
}

// Test runs a test with an empty Heat and a fake clock.
func Test(t *testing.T, test func(t *testing.T, heat *Heat)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		h := &Heat{routes: http.NewServeMux(), deployments: map[string]*deployment{}, answers: map[string]*value.Map{}}
		h.routeStacks()
		h.routeSoftware()
		test(t, h)
	})
}

// Run is Test as a subtest.
func Run(t *testing.T, name string, test func(t *testing.T, heat *Heat)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { Test(t, test) })
}

// Options is empty, so that a test never reads this machine's clouds.yaml or OS_* variables.
func (*Heat) Options() option.Set { return nil }

// Connect returns Client.
func (h *Heat) Connect(context.Context, *runenv.Env) (*heatapi.Client, error) { return h.Client(), nil }

// Client returns a client of this Heat.
func (h *Heat) Client() *heatapi.Client { return heatapi.New(h) }

// Resolve finds nothing.
func (*Heat) Resolve(context.Context, string, string) (string, error) {
	return "", errors.ErrUnsupported
}

// Cloud returns services that hold nothing.
func (h *Heat) Cloud() cloudapi.Cloud { return &h.others }

// URL is an address that is never dialled.
func (*Heat) URL() string { return endpoint }

// ProjectID is Project.
func (*Heat) ProjectID() string { return Project }

// Regions says that the cloud has one region, which the task does not name.
func (*Heat) Regions() (own string, others []string) { return "", nil }

// UsesApplicationCredential is ApplicationCredential.
func (h *Heat) UsesApplicationCredential() bool { return h.ApplicationCredential }

// Do sends a request. Like the real service, it words a refusal with Heat's own message.
func (h *Heat) Do(ctx context.Context, r transport.Request) (transport.Reply, error) {
	r.URL = endpoint + r.URL
	reply, err := transport.Do(ctx, transporttest.Client(h.serve), r)
	if refusal, refused := errors.AsType[*transport.Refusal](err); refused {
		refusal.Reason = transport.Field(err, "error.message")
	}
	return reply, err
}

// Request is a request that Heat has received.
type Request struct {
	// Line is the method and the path with its query: "GET /stacks?name=web".
	Line string
	Body *value.Map
}

// serve records a request and answers it, unless a fault is injected.
func (h *Heat) serve(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body)      // The body is in memory.
	parsed, _ := value.ParseJSON(data) // Most requests have no body.
	body, _ := parsed.(*value.Map)
	handle := func(w http.ResponseWriter) {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.routes.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), bodyKey{}, body)))
	}
	if fault := h.record(Request{Line: r.Method + " " + r.URL.RequestURI(), Body: body}); fault != nil {
		fault(w, handle)
	} else {
		handle(w)
	}
}

type bodyKey struct{}

// Requests lists the requests so far whose lines match a regular expression.
func (h *Heat) Requests(pattern string) (matching []Request) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	matcher := regexp.MustCompile(pattern)
	for _, request := range h.requests {
		if matcher.MatchString(request.Line) {
			matching = append(matching, request)
		}
	}
	return matching
}

// Writes lists the methods of the writes so far, as in "POST PUT". A preview is not a write.
func (h *Heat) Writes() string {
	var methods []string
	for _, request := range h.Requests("^(POST|PUT|PATCH|DELETE) ") {
		if method, path, _ := strings.Cut(request.Line, " "); !strings.Contains(path, "/preview") && path != "/validate" {
			methods = append(methods, method)
		}
	}
	return strings.Join(methods, " ")
}

// reply is a status with a JSON body, or with the address to which it redirects.
type reply struct {
	status   int
	body     *value.Map
	location string
}

func ok(pairs ...any) reply { return reply{status: http.StatusOK, body: value.MapOf(pairs...)} }

func refusal(status int, kind, format string, args ...any) reply {
	return reply{status: status, body: value.MapOf(
		"code", status, "title", http.StatusText(status), "error", value.MapOf("type", kind, "message", fmt.Sprintf(format, args...)),
	)}
}

func (r reply) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	if r.location != "" {
		w.Header().Set("Location", r.location)
	}
	w.WriteHeader(r.status)
	if r.body != nil {
		_, _ = w.Write(value.JSON(r.body)) // A recorder cannot fail.
	}
}

func (h *Heat) route(pattern string, handle func(r *http.Request, body *value.Map) reply) {
	h.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		handle(r, r.Context().Value(bodyKey{}).(*value.Map)).write(w)
	})
}

func (h *Heat) newID() string {
	h.lastID++
	return fmt.Sprintf("00000000-0000-4000-8000-%012d", h.lastID)
}
