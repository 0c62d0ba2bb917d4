// Package authtest is a fake Keystone on loopback, for unit tests. The lab tests the real one.
package authtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/openstack/auth"
)

// Cloud signs anyone in to the project "demo". Its catalog lists each service at the path /TYPE, and
// a test adds the routes that it needs: cloud.Reply("GET /compute/flavors", `{"flavors": []}`).
type Cloud struct {
	*http.ServeMux
	URL string
	// ProjectID is the id of the project "demo". A test may change it while no request is running.
	ProjectID string
	// SignIns counts the tokens issued, which are token-1, token-2 and so on.
	SignIns atomic.Int32

	serviceTypes []string
}

// New starts a cloud, and hides the machine's own OS_* variables and token cache from the test.
func New(t *testing.T, serviceTypes ...string) *Cloud {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OS_") {
			t.Setenv(name, "")
		}
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	c := &Cloud{ServeMux: http.NewServeMux(), ProjectID: "demo-id", serviceTypes: serviceTypes}
	c.HandleFunc("POST /identity/v3/auth/tokens", c.issueToken)
	c.HandleFunc("GET /identity/v3/projects/{id}", c.showProject)
	server := httptest.NewServer(c)
	t.Cleanup(server.Close)
	c.URL = server.URL
	return c
}

// Reply adds a route that always gives the same body.
func (c *Cloud) Reply(pattern, body string) {
	c.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(body)) })
}

// Args returns the options with which a task signs in to this cloud.
func (c *Cloud) Args() *value.Map {
	return value.MapOf("auth", value.MapOf(
		"auth_url", c.URL+"/identity/v3", "username", "user", "password", "the user's password", "project_name", "demo",
	))
}

// Connect signs in, as a task's Prepare does.
func (c *Cloud) Connect(t *testing.T, env *runenv.Env, serviceType string) *auth.Service {
	t.Helper()
	var connection auth.Connection
	if err := connection.Options().Bind(c.Args(), env.Secrets); err != nil {
		t.Fatal(err)
	}
	service, err := connection.Connect(t.Context(), env, serviceType)
	if err != nil {
		t.Fatal(err)
	}
	return service
}

func (c *Cloud) issueToken(w http.ResponseWriter, _ *http.Request) {
	var catalog []any
	for _, serviceType := range c.serviceTypes {
		endpoint := value.MapOf("region", "One", "interface", "public", "url", c.URL+"/"+serviceType)
		catalog = append(catalog, value.MapOf("type", serviceType, "endpoints", []any{endpoint}))
	}
	w.Header().Set("X-Subject-Token", fmt.Sprint("token-", c.SignIns.Add(1)))
	_, _ = w.Write(value.JSON(value.MapOf("token", value.MapOf(
		"expires_at", time.Now().Add(time.Hour).Format(time.RFC3339),
		"project", value.MapOf("id", c.ProjectID, "name", "demo"), "catalog", catalog,
	))))
}

func (c *Cloud) showProject(w http.ResponseWriter, r *http.Request) {
	name := "demo"
	if r.PathValue("id") != c.ProjectID {
		name = "renamed"
	}
	_, _ = w.Write(value.JSON(value.MapOf("project", value.MapOf("name", name))))
}
