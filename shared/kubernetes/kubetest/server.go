// Package kubetest is a small Kubernetes API server in memory, and helpers that run tasks against it.
// It checks names and versions. Only the lab's real server checks what an object holds.
package kubetest

import (
	"context"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/files/filestest"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/kubernetes/kubeapi"
)

// Server holds the objects of the namespace "default". Each has a key such as "secrets/db".
type Server struct {
	// Files is the files that tasks can read.
	Files filestest.Server

	t       *testing.T
	mutex   sync.Mutex
	objects map[string]*value.Map
	version int
	faults  map[string][]transporttest.Fault
	writes  []string
}

// Test runs a test with an empty server and a fake clock.
func Test(t *testing.T, test func(t *testing.T, server *Server)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		test(t, &Server{t: t, objects: map[string]*value.Map{}, faults: map[string][]transporttest.Fault{}})
	})
}

// Connection leads a task to this server.
func (s *Server) Connection() kubeapi.Connector { return &connector{server: s} }

// connector has the real options, and reads no kubeconfig.
type connector struct {
	kubeapi.Connection
	server *Server
}

func (c *connector) Connect(_ context.Context, env *runenv.Env, _ *value.Map) (*kubeapi.Client, error) {
	return c.ClientFor(kubeapi.Cluster{Server: "https://cluster.test", HTTP: transporttest.Client(c.server.serve)}, env), nil
}

// Put stores a new version of an object, as another client would. Its fields are given as YAML.
func (s *Server) Put(kind kubeapi.Kind, name, fields string) {
	object := value.MapOf("apiVersion", "v1", "kind", string(kind), "metadata", value.MapOf())
	object.Update(valuetest.Map(fields))
	object.Map("metadata").Set("name", name)
	s.store(strings.ToLower(string(kind))+"s/"+name, object)
}

// Object returns a stored object, or nil.
func (s *Server) Object(key string) *value.Map { return s.objects[key] }

func (s *Server) store(key string, object *value.Map) {
	s.version++
	metadata := object.Map("metadata")
	metadata.Set("resourceVersion", strconv.Itoa(s.version))
	metadata.SetIf(!metadata.Has("uid"), "uid", "uid-"+strconv.Itoa(s.version))
	metadata.SetIf(!metadata.Has("creationTimestamp"), "creationTimestamp", time.Now().Format(time.RFC3339))
	s.objects[key] = object
}

type request struct {
	method, key string
	body        *value.Map
	isDryRun    bool
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	req := request{method: r.Method, key: strings.TrimPrefix(r.URL.Path, "/api/v1/namespaces/default/"), isDryRun: r.URL.Query().Has("dryRun")}
	if r.Body != nil {
		data, _ := io.ReadAll(r.Body) // A body in memory cannot fail, and a GET has no document.
		req.body, _ = value.ParseMap(data)
	}
	line := req.method + " " + req.key
	switch {
	case req.body.Text("kind") == "SelfSubjectAccessReview":
		target := req.body.Map("spec").Map("resourceAttributes")
		line = "dry DELETE " + target.Text("resource") + "/" + target.Text("name")
	case req.method == http.MethodPost:
		req.key += "/" + req.body.Map("metadata").Text("name")
		line = "POST " + req.key
	}
	if req.isDryRun {
		line = "dry " + line
	}
	if faults := s.faults[line]; len(faults) > 0 {
		s.faults[line] = faults[1:]
		faults[0](w, func(w http.ResponseWriter) { s.handle(w, req) })
		return
	}
	s.handle(w, req)
}

func (s *Server) handle(w http.ResponseWriter, req request) {
	stored := s.objects[req.key]
	version := req.body.Map("metadata").Text("resourceVersion") + req.body.Map("preconditions").Text("resourceVersion")
	switch {
	case req.body.Text("kind") == "SelfSubjectAccessReview":
		reply(w, http.StatusCreated, valuetest.Map("{kind: SelfSubjectAccessReview, status: {allowed: true}}"))
	case req.method == http.MethodPost && stored != nil:
		refuse(w, http.StatusConflict, "AlreadyExists", req.key)
	case req.method != http.MethodPost && stored == nil:
		refuse(w, http.StatusNotFound, "NotFound", req.key)
	case req.method == http.MethodGet:
		reply(w, http.StatusOK, stored)
	case version != stored.Map("metadata").Text("resourceVersion"):
		refuse(w, http.StatusConflict, "Conflict", req.key)
	case req.isDryRun:
		reply(w, http.StatusOK, req.body)
	default:
		s.writes = append(s.writes, req.method+" "+req.key)
		if req.method == http.MethodDelete {
			delete(s.objects, req.key)
		} else {
			s.store(req.key, req.body)
		}
		reply(w, http.StatusOK, req.body)
	}
}

func refuse(w http.ResponseWriter, status int, reason, key string) {
	reply(w, status, value.MapOf("kind", "Status", "reason", reason, "message", reason, "details", value.MapOf("kind", path.Dir(key))))
}

func reply(w http.ResponseWriter, status int, body *value.Map) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(value.JSON(body)) // The writer is in memory.
}
