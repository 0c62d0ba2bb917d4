// Package saharatest is an in-memory Sahara for unit tests. It opens no socket, so a test can use it
// with testing/synctest. It validates nothing; the lab tests the real Sahara.
package saharatest

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

// ProjectID is the project that tasks sign in to.
const ProjectID = "ours"

// The collections, as paths name them.
const (
	NodeGroupTemplates = "node-group-templates"
	ClusterTemplates   = "cluster-templates"
	Clusters           = "clusters"
)

// Server speaks API v2. Each plugin has the processes namenode and datanode, and the id of each
// object is "id-" and its name.
type Server struct {
	// Intercept, if set, sees each request first, as "METHOD /path?query". If it returns a status other
	// than 0, that is the whole reply.
	Intercept func(request string) (status int)

	t       *testing.T
	mutex   sync.Mutex
	objects map[string][]*value.Map
	writes  []string
}

// New returns a Sahara with no objects.
func New(t *testing.T) *Server { return &Server{t: t, objects: map[string][]*value.Map{}} }

// Add stores an object, given as YAML in the form of a request. Unless it says otherwise, it belongs
// to ProjectID and is for the plugin vanilla 2.7.
func (s *Server) Add(collection, fields string) {
	s.t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.create(collection, valuetest.Map(fields))
}

// Get returns the object of a name, or nil.
func (s *Server) Get(collection, name string) *value.Map {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.find(collection, "id-"+name)
}

// Edit updates an object, as someone else would.
func (s *Server) Edit(collection, name, fields string) {
	s.t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.update(collection, s.find(collection, "id-"+name), valuetest.Map(fields))
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	request := r.Method + " " + r.URL.RequestURI()
	if s.Intercept != nil {
		if status := s.Intercept(request); status != 0 {
			w.WriteHeader(status)
			return
		}
	}
	var body []byte
	if r.Body != nil {
		body, _ = io.ReadAll(r.Body) // The body is in memory.
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r.Method != http.MethodGet {
		s.writes = append(s.writes, strings.TrimSpace(request+" "+string(body)))
	}
	_, _ = w.Write(value.JSON(s.reply(r, valuetest.Map(string(body)))))
}

func (s *Server) reply(r *http.Request, body *value.Map) *value.Map {
	collection, id, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	key := strings.ReplaceAll(collection, "-", "_")
	switch {
	case collection == "plugins":
		return valuetest.Map("plugin: {node_processes: {HDFS: [namenode, datanode]}}")
	case r.Method == http.MethodGet:
		return value.MapOf(key, s.list(collection, r.URL.Query().Get("name")))
	case r.Method == http.MethodPost:
		return value.MapOf(strings.TrimSuffix(key, "s"), s.create(collection, body))
	case r.Method == http.MethodDelete:
		s.objects[collection] = slices.DeleteFunc(s.objects[collection], hasID(id))
	default:
		s.update(collection, s.find(collection, id), body)
	}
	return value.MapOf()
}
