package cloudapi_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/auth/authtest"
	"tenon/shared/openstack/cloudapi"
)

func connect(t *testing.T) (*authtest.Cloud, cloudapi.Client) {
	cloud := authtest.New(t, "identity", "compute", "network")
	return cloud, cloudapi.Client{Session: cloud.Connect(t, runenv.New(new(files.Reader), nil), "identity").Session}
}

func TestOnlyTheServicesOwn404MeansThatAnObjectIsGone(t *testing.T) {
	for body, isGone := range map[string]bool{
		`{"NeutronError": {"type": "PortNotFound"}}`: true,
		`{"itemNotFound": {"message": "no such"}}`:   true,
		`{"NeutronError": {"type": "HTTPNotFound"}}`: false,
		`<html>Not Found</html>`:                     false,
	} {
		cloud, client := connect(t)
		cloud.HandleFunc("GET /network/v2.0/ports/a", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, http.StatusNotFound) })
		if object, err := client.Get(t.Context(), cloudapi.Ports, "a"); object != nil || (err == nil) != isGone {
			t.Errorf("%s gives %v and %v", body, object, err)
		}
	}
}

func TestAReplyWithoutTheObjectIsAnError(t *testing.T) {
	cloud, client := connect(t)
	cloud.Reply("GET /compute/servers/a", `{"versions": []}`)
	if _, err := client.Get(t.Context(), cloudapi.Servers, "a"); err == nil {
		t.Error("got no error")
	}
}

func TestAListIsFilteredAndReadToItsEnd(t *testing.T) {
	cloud, client := connect(t)
	cloud.HandleFunc("GET /network/v2.0/ports", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("marker") {
			fmt.Fprint(w, `{"ports": [{"id": "last"}]}`)
		} else {
			fmt.Fprintf(w, `{"ports": [{"id": %q}], "ports_links": [{"rel": "next", "href": "http://%s%s?marker=a"}]}`, r.URL.Query().Get("name"), r.Host, r.URL.Path)
		}
	})
	ports, err := client.List(t.Context(), cloudapi.Ports, url.Values{"name": {"a&b"}})
	if err != nil {
		t.Fatal(err)
	}
	valuetest.Equal(t, value.ListOf(ports), "[{id: a&b}, {id: last}]")
}
