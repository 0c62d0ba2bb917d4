package auth

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
)

func TestEndpoint(t *testing.T) {
	var issued token
	err := json.Unmarshal([]byte(`{"project": {"id": "p"}, "catalog": [
		{"type": "identity", "endpoints": [{"region": "One", "interface": "public", "url": "http://keystone/"}]},
		{"type": "data-processing", "endpoints": [
			{"region": "One", "interface": "internal", "url": "http://one-internal"},
			{"region": "One", "interface": "public", "url": "http://one/"},
			{"region": "Two", "interface": "public", "url": "http://two"}]}]}`), &issued)
	if err != nil {
		t.Fatal(err)
	}
	const sahara, heat = "data-processing", "orchestration"
	for _, c := range []struct{ service, cloud, want string }{
		{sahara, "", "http://one"},
		{sahara, "region_name: Two", "http://two"},
		{sahara, "{region_name: One, data_processing_region_name: Two}", "http://two"},
		{sahara, "endpoint_type: internalURL", "http://one-internal"},
		{sahara, "{interface: admin, data_processing_interface: internal}", "http://one-internal"},
		{sahara, "{region_name: Two, interface: internal}", "it has no internal endpoint; set interface to public"},
		{sahara, "region_name: two", `unknown region "two"; did you mean "Two"?`},
		{sahara, "data_processing_endpoint_override: http://own/", "http://own"},
		{"identity", "", "http://keystone/v3"},
		{heat, "", "the catalog does not list it; if the cloud has it, set orchestration_endpoint_override"},
		{heat, "orchestration_endpoint_override: http://own/v1/other", "http://own/v1/other"},
		{heat, "orchestration_endpoint_override: http://own/v1/%(project_id)s", "http://own/v1/p"},
		{heat, "orchestration_endpoint_override: http://own/v1/", "http://own/v1/p"},
		{heat, "orchestration_endpoint: http://own/heat-api", "http://own/heat-api/v1/p"},
	} {
		env := newEnv()
		cloud, err := flatten(env, mapping(t, c.cloud))
		if err != nil {
			t.Fatal(err)
		}
		got, err := endpoint(env, cloud, &issued, c.service)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s with %s: got %s, want %s", c.service, c.cloud, got, c.want)
		}
	}
}

func TestARefusalIsInTheServicesOwnWords(t *testing.T) {
	for body, want := range map[string]string{
		`{"explanation": "General.", "error": {"message": "Heat's.", "type": "X"}}`:  "Heat's.",
		`{"explanation": "General.", "error": {"message": null, "type": "X"}}`:       "General.",
		`{"error": {"code": 401, "message": "Keystone's.", "title": "X"}}`:           "Keystone's.",
		`{"error_code": 400, "error_name": "X", "error_message": "Sahara's."}`:       "Sahara's.",
		`{"itemNotFound": {"code": 404, "message": "Nova's."}}`:                      "Nova's.",
		`{"NeutronError": {"type": "X", "message": "Neutron's.", "detail": "more"}}`: "Neutron's.",
		`{"error": {"message": "Cut off`:                                             "as it was",
		`[]`:                                                                         "as it was",
	} {
		refusal := &transport.Refusal{Reply: transport.Reply{Status: 400, Body: []byte(body)}, Reason: "as it was"}
		if got := explained(refusal).Error(); got != want+" (HTTP 400)" {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

// A real Keystone cannot be made to refuse many requests at one moment.
func TestParallelRequestsShareOneNewSignIn(t *testing.T) {
	service, signIns := signInTo(t, 3, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Auth-Token") == "token-1" || r.URL.Path == "/never" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	get := func(path string) error {
		_, err := service.Do(t.Context(), transport.Request{Method: http.MethodGet, URL: path})
		return err
	}
	err := parallel.Each(t.Context(), make([]int, 20), func(context.Context, int, int) error { return get("/servers") })
	if err != nil || signIns.Load() != 2 {
		t.Errorf("%d sign-ins, and %v", signIns.Load(), err)
	}
	if err := get("/never"); transport.Status(err) != http.StatusUnauthorized || signIns.Load() != 3 {
		t.Errorf("%d sign-ins for a service that always refuses, and %v", signIns.Load(), err)
	}
	if got := service.env.Secrets.Text("token-1 token-3"); got != "****** ******" {
		t.Errorf("tokens are readable: %s", got)
	}
}

// signInTo signs in to a cloud whose Keystone refuses all but the first accepted sign-ins, and counts them.
func signInTo(t *testing.T, accepted int32, compute http.HandlerFunc) (*Service, *atomic.Int32) {
	signIns := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v3/auth/tokens" {
			compute(w, r)
		} else if count := signIns.Add(1); count > accepted {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			w.Header().Set("X-Subject-Token", fmt.Sprint("token-", count))
			fmt.Fprint(w, "{}")
		}
	}))
	t.Cleanup(server.Close)
	variables := strings.ReplaceAll("OS_AUTH_URL=@ OS_COMPUTE_ENDPOINT_OVERRIDE=@ OS_USERNAME=u OS_PASSWORD=pw", "@", server.URL)
	connection, env := host{env: variables}.setUp(t)
	service, err := connection.Connect(t.Context(), env, "compute")
	if err != nil {
		t.Fatal(err)
	}
	return service, signIns
}

func TestARefusedPasswordIsNotTriedAgain(t *testing.T) {
	service, signIns := signInTo(t, 1, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	for range 5 {
		_, err := service.Do(t.Context(), transport.Request{Method: http.MethodGet, URL: "/servers"})
		if !strings.Contains(fmt.Sprint(err), "check the credentials") || signIns.Load() != 2 {
			t.Errorf("%d sign-ins, and %v", signIns.Load(), err)
		}
	}
}

func TestATokenThatHasAgedInThisProcessReadsButDoesNotWrite(t *testing.T) {
	service, _ := signInTo(t, 2, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("X-Auth-Token")) })
	service.login.token.obtainedAt = time.Now().Add(-2 * maxAgeToWrite)
	ctx := transport.AllowWrites(t.Context(), new(transport.Ledger))
	for _, step := range [][2]string{{http.MethodGet, "token-1"}, {http.MethodPut, "token-2"}, {http.MethodPut, "token-2"}} {
		if reply, err := service.Do(ctx, transport.Request{Method: step[0], URL: "/servers"}); err != nil || string(reply.Body) != step[1] {
			t.Errorf("%s used %s, and %v", step[0], reply.Body, err)
		}
	}
}
