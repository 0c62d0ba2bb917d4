package lookup_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/auth/authtest"
	"tenon/shared/openstack/lookup"
)

func signIn(t *testing.T) (*authtest.Cloud, *auth.Session) {
	cloud := authtest.New(t, "identity", "compute", "network")
	return cloud, cloud.Connect(t, runenv.New(new(files.Reader), nil), "identity").Session
}

func textOrError(text string, err error) string {
	if err != nil {
		return err.Error()
	}
	return text
}

func TestNamesAndIDs(t *testing.T) {
	cloud, session := signIn(t)
	cloud.Reply("GET /compute/flavors", `{"flavors": [{"id": "1", "name": "small"}, {"id": "2", "name": "1"}]}`)
	const twins = `[{"id": "a", "name": "default", "project_id": "other"}, {"id": "b", "name": "default", "project_id": "demo-id"}]`
	cloud.Reply("GET /network/v2.0/networks", `{"networks": `+twins+`}`)
	cloud.Reply("GET /network/v2.0/security-groups", `{"security_groups": `+twins+`}`)
	directory := lookup.New(session)
	for _, c := range []struct {
		kind                 *lookup.Kind
		given, id, canonical string
	}{
		{lookup.Flavor, "small", "1", "small"},
		{lookup.Flavor, "1", "1", "small"},
		{lookup.Flavor, "2", "2", "2"}, // Its name is another flavor's id.
		{lookup.Flavor, "Small", `there is no flavor "Small"; there are: small (1), 1 (2)`, "Small"},
		{lookup.Network, "default", `more than one network is called "default"; give the id of one: default (a), default (b)`, "default"},
		{lookup.Network, "b", "b", "b"},
		{lookup.SecurityGroup, "default", "b", "default"},
		{lookup.SecurityGroup, "a", "a", "a"},
	} {
		id := textOrError(directory.ID(t.Context(), c.kind, c.given))
		canonical := textOrError(directory.Canonical(t.Context(), c.kind, c.given))
		if id != c.id || canonical != c.canonical {
			t.Errorf("%s has the id %s and the spelling %s", c.given, id, canonical)
		}
	}
}

func TestAKindIsListedOnceAndItsCandidatesAreCutShort(t *testing.T) {
	cloud, session := signIn(t)
	var lists atomic.Int32
	cloud.HandleFunc("GET /compute/flavors", func(w http.ResponseWriter, _ *http.Request) {
		lists.Add(1)
		fmt.Fprint(w, `{"flavors": [`+strings.Repeat(`{"id": "1", "name": "a"},`, 34)+`{"id": "2", "name": "b"}]}`)
	})
	directory := lookup.New(session)
	var group sync.WaitGroup
	for range 10 {
		group.Go(func() {
			if got := textOrError(directory.ID(t.Context(), lookup.Flavor, "c")); !strings.HasSuffix(got, "a (1), and 5 more") {
				t.Errorf("got %s", got)
			}
		})
	}
	if group.Wait(); lists.Load() != 1 {
		t.Errorf("listed %d times", lists.Load())
	}
}

func TestAListThatFailsIsNotAnEmptyOne(t *testing.T) {
	_, session := signIn(t)
	if _, err := lookup.New(session).Canonical(t.Context(), lookup.Network, "a"); err == nil || !strings.HasPrefix(err.Error(), "listing networks: ") {
		t.Errorf("got %v", err)
	}
}

func TestProjectID(t *testing.T) {
	cloud, session := signIn(t)
	cloud.Reply("GET /identity/v3/auth/projects", `{"projects": [
		{"id": "1", "name": "mine"}, {"id": "2", "name": "twin"}, {"id": "3", "name": "twin"}]}`)
	cloud.HandleFunc("GET /identity/v3/projects", func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Query().Get("name") {
		case "R&D":
			fmt.Fprint(w, `{"projects": [{"id": "4", "name": "R&D"}]}`)
		case "refused":
			http.Error(w, `{"error": {"message": "No."}}`, http.StatusBadRequest)
		default:
			w.WriteHeader(http.StatusForbidden)
		}
	})
	for given, want := range map[string]string{
		"mine":    "1",
		"twin":    "several projects are called twin; give one of their ids: 2, 3",
		"R&D":     "4",
		"some-id": "some-id",
		"refused": "looking up project refused: No. (HTTP 400)",
	} {
		if got := textOrError(lookup.ProjectID(t.Context(), session, given)); got != want {
			t.Errorf("%s gives %s", given, got)
		}
	}
}

func TestAFieldThatALookupDoesNotNeedMayHaveAnyForm(t *testing.T) {
	cloud, session := signIn(t)
	cloud.Reply("GET /compute/flavors", `{"flavors": [{"id": "1", "name": "a", "rxtx_factor": "", "ram": "512"}]}`)
	cloud.Reply("GET /network/v2.0/networks", `{"networks": [{"id": "1", "name": "a", "created_at": "2020-01-02 03:04"}]}`)
	cloud.Reply("GET /network/v2.0/security-groups",
		`{"security_groups": [{"id": "1", "name": "a", "security_group_rules": [{"protocol": 6, "port_range_min": "22"}]}]}`)
	cloud.Reply("GET /identity/v3/auth/projects", `{"projects": [{"id": "1", "name": "a", "enabled": 1, "extra": "x"}]}`)
	found := []string{textOrError(lookup.ProjectID(t.Context(), session, "a"))}
	for _, kind := range []*lookup.Kind{lookup.Flavor, lookup.Network, lookup.SecurityGroup} {
		found = append(found, textOrError(lookup.New(session).ID(t.Context(), kind, "a")))
	}
	if got := strings.Join(found, "; "); got != "1; 1; 1; 1" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyNovasOwn404SaysThatAServerIsGone(t *testing.T) {
	cloud, session := signIn(t)
	cloud.Reply("GET /compute/servers/here", `{"server": {"id": "here"}}`)
	cloud.HandleFunc("GET /compute/servers/refused", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	for id, want := range map[string]string{"here": "false false", "gone": "true false", "refused": "false true"} {
		gone, err := lookup.ServerIsGone(t.Context(), session, id)
		if got := fmt.Sprint(gone, err != nil); got != want {
			t.Errorf("%s: gone is %t, with %v", id, gone, err)
		}
	}
}

func TestANameResolvesOnlyIfOneObjectHasIt(t *testing.T) {
	cloud, session := signIn(t)
	cloud.Reply("GET /network/v2.0/subnets", `{"subnets": [{"id": "a", "name": "one"}, {"id": "b", "name": "two"}, {"id": "c", "name": "two"}]}`)
	for name, want := range map[string]string{
		"one": "a", "two": `looking up subnets: 2 of them are called "two"`, "none": `looking up subnets: 0 of them are called "none"`,
	} {
		if got := textOrError(lookup.New(session).Resolve(t.Context(), "subnet", name)); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
