package saharaapi

import (
	"context"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
)

// endpoint gives every request the same reply, and records the last request.
type endpoint struct {
	url    string
	status int
	reply  string
	sent   *string
}

func (e endpoint) URL() string { return e.url }

func (endpoint) ProjectID() string { return "ours" }

func (e endpoint) At(rebase func(address, projectID string) string) endpoint {
	e.url = rebase(e.url, e.ProjectID())
	return e
}

func (e endpoint) Do(ctx context.Context, r transport.Request) (transport.Reply, error) {
	r.URL = e.url + r.URL
	return transport.Do(transport.AllowWrites(ctx, new(transport.Ledger)), transporttest.Client(e.serve), r)
}

func (e endpoint) serve(w http.ResponseWriter, r *http.Request) {
	var body []byte
	if r.Body != nil {
		body, _ = io.ReadAll(r.Body)
	}
	*e.sent = strings.TrimSpace(r.Method + " " + r.URL.RequestURI() + " " + string(body))
	w.WriteHeader(e.status)
	_, _ = io.WriteString(w, e.reply)
}

func newClient(catalogPath string, status int, reply string) (client *Client, sent *string) {
	sent = new(string)
	return New(endpoint{"http://sahara.invalid" + catalogPath, status, reply, sent}), sent
}

func expectError(t *testing.T, err error, prefix string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), prefix) {
		t.Errorf("got %v, want %s...", err, prefix)
	}
}

var small = Ref{Kind: ClusterTemplate, ID: "7", Name: "small"}

func TestTheCatalogAndTheFieldsChooseTheVersion(t *testing.T) {
	const v1, v2 = `PUT /v1.1/ours/cluster-templates/7 {"hadoop_version": "x"}`, `PATCH /v2/cluster-templates/7 {"plugin_version": "x"}`
	for _, c := range []struct{ catalog, field, want string }{
		{"", "plugin_version", v2},
		{"/v2", "plugin_version", v2},
		{"/v2/ours", "plugin_version", v2},
		{"/v1.1/ours", "plugin_version", v1},
		{"/v1.1", "plugin_version", v1},
		{"/v1.0/ours", "plugin_version", v1},
		{"/v1.1/ours", "boot_volume_type", `PATCH /v2/cluster-templates/7 {"boot_volume_type": "x"}`},
		{"/data/v1.1/ours", "description", `PUT /data/v1.1/ours/cluster-templates/7 {"description": "x"}`},
	} {
		client, sent := newClient(c.catalog, http.StatusAccepted, "")
		fields := value.MapOf(c.field, "x")
		if err := client.Update(t.Context(), small, fields); err != nil || *sent != c.want {
			t.Errorf("%q: sent %s, want %s (%v)", c.catalog, *sent, c.want, err)
		}
		if !fields.Has(c.field) {
			t.Errorf("%q: the caller's fields were altered", c.catalog)
		}
	}
}

func TestTemplatesOfV1GetTheNamesOfV2(t *testing.T) {
	client, sent := newClient("/v1.1/ours", http.StatusOK, `{"cluster_templates": [{
		"id": "7", "name": "small", "tenant_id": "ours", "description": "for tests", "plugin_name": "vanilla",
		"hadoop_version": "2.7", "is_public": true, "is_protected": null,
		"node_groups": [{"name": "a", "count": 3, "node_group_template_id": "8"}, {"name": "b", "count": 1, "node_group_template_id": null}]}]}`)
	templates, err := client.Templates(t.Context(), ClusterTemplate, "a&b")
	if err != nil || len(templates) != 1 || *sent != "GET /v1.1/ours/cluster-templates?name=a%26b" {
		t.Fatal(*sent, templates, err)
	}
	got := templates[0]
	groups := got.Raw.Maps("node_groups")
	want := &Template{
		Ref: small, ProjectID: "ours", Description: "for tests", Plugin: "vanilla", PluginVersion: "2.7", Public: true, Raw: got.Raw,
		NodeGroups: NodeGroups{{Name: "a", Count: 3, TemplateID: "8", Raw: groups[0]}, {Name: "b", Count: 1, Raw: groups[1]}},
	}
	if !reflect.DeepEqual(got, want) || got.Raw.Has("hadoop_version") {
		t.Errorf("got %#v, want %#v", *got, *want)
	}
}

func TestFindOwnSkipsSimilarNamesAndOtherProjects(t *testing.T) {
	client, _ := newClient("", http.StatusOK, "")
	templates := Templates{
		{Ref: Ref{Name: "smaller"}, ProjectID: "ours"},
		{Ref: Ref{Name: "small"}, ProjectID: "theirs"},
		{Ref: Ref{Name: "small"}, ProjectID: "ours"},
	}
	if client.FindOwn(templates, "small") != templates[2] || client.FindOwn(templates[:2], "small") != nil {
		t.Error("found the wrong template")
	}
}

func TestClustersSayWhichTemplatesTheyUse(t *testing.T) {
	client, _ := newClient("", http.StatusOK,
		`{"clusters": [{"name": "c", "cluster_template_id": "7", "node_groups": [{"node_group_template_id": "8"}]}]}`)
	clusters, err := client.Clusters(t.Context())
	if err != nil || len(clusters) != 1 {
		t.Fatal(clusters, err)
	}
	if c := clusters[0]; c.String() != "cluster c" || c.TemplateID != "7" || !c.NodeGroups.Use("8") || c.NodeGroups.Use("7") {
		t.Errorf("got %#v", *c)
	}
}

func TestAnotherServicesReplyIsNotAnEmptyList(t *testing.T) {
	client, _ := newClient("", http.StatusOK, `{"versions": []}`)
	_, err := client.Templates(t.Context(), NodeGroupTemplate, "")
	expectError(t, err, "listing node group templates: the reply has no node_group_templates; check the data-processing endpoint")
}

func TestProcessesAreThoseOfEveryService(t *testing.T) {
	client, sent := newClient("", http.StatusOK, `{"plugin": {"node_processes": {"HDFS": ["a", "b"], "YARN": ["c"]}}}`)
	got, err := client.Processes(t.Context(), "vanilla", "2/7")
	if err != nil || !slices.Equal(got, []string{"a", "b", "c"}) || *sent != "GET /v2/plugins/vanilla/2%2F7" {
		t.Error(*sent, got, err)
	}
}

func TestCreateReturnsTheID(t *testing.T) {
	client, sent := newClient("", http.StatusAccepted, `{"cluster_template": {"id": "7"}}`)
	id, err := client.Create(t.Context(), ClusterTemplate, "small", value.MapOf("is_public", true))
	if id != "7" || err != nil || *sent != `POST /v2/cluster-templates {"is_public": true, "name": "small"}` {
		t.Error(*sent, id, err)
	}
}

func TestOnlyATakenNameIsAConflict(t *testing.T) {
	for fault, want := range map[string]bool{"NAME_ALREADY_EXISTS": true, "DB_DUPLICATE_ENTRY": true, "VALIDATION_ERROR": false} {
		client, _ := newClient("", http.StatusBadRequest, `{"error_name": "`+fault+`"}`)
		_, err := client.Create(t.Context(), ClusterTemplate, "small", nil)
		expectError(t, err, "creating cluster template small: ")
		if errors.Is(err, transport.ErrConflict) != want {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}

func TestDeleteAcceptsOnlySaharasOwnNotFound(t *testing.T) {
	client, sent := newClient("", http.StatusNotFound, `{"error_name": "NOT_FOUND"}`)
	if err := client.Delete(t.Context(), small); err != nil || *sent != "DELETE /v2/cluster-templates/7" {
		t.Error(*sent, err)
	}
	client, _ = newClient("", http.StatusNotFound, "a proxy has no such route")
	expectError(t, client.Delete(t.Context(), small), "deleting cluster template small: ")
}
