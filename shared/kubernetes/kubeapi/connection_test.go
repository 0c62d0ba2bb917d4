package kubeapi

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

func TestWhichKubeconfigIsUsed(t *testing.T) {
	folder := t.TempDir()
	write := func(name string) string {
		path := filepath.Join(folder, name)
		text := "current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\n" +
			"clusters: [{name: c, cluster: {server: 'http://127.0.0.1:1/" + name + "'}}]\n"
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	expect := func(args *value.Map, want string) {
		t.Helper()
		if client, err := new(Connection).Connect(t.Context(), runenv.New(new(files.Reader), nil), args); err != nil || filepath.Base(client.cluster.Server) != want {
			t.Errorf("got %+v, %v; want %s", client, err, want)
		}
	}
	defer func(path string) { openShiftKubeconfig = path }(openShiftKubeconfig)
	openShiftKubeconfig = filepath.Join(folder, "old")
	t.Setenv("KUBECONFIG", write("variable"))

	expect(nil, "variable")
	write("old")
	expect(nil, "old")
	expect(value.MapOf("kubeconfig", write("option")), "option")
}

func TestManyTasksShareOneReadingOfTheKubeconfig(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"kind": "Secret", "metadata": {"name": %q}}`, path.Base(r.URL.Path))
	}))
	defer server.Close()
	kubeconfig, process := filepath.Join(t.TempDir(), "config"), runenv.New(new(files.Reader), nil)
	text := "current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\nclusters: [{name: c, cluster: {server: '" + server.URL + "'}}]"
	if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	clients := make([]*Client, 30)
	err := parallel.Each(t.Context(), clients, func(ctx context.Context, i int, _ *Client) (err error) {
		if clients[i], err = (&Connection{debug: true}).Connect(ctx, process.ForTask(), value.MapOf("kubeconfig", kubeconfig)); err == nil {
			_, err = clients[i].Get(ctx, Ref{Kind: Secret, Namespace: "default", Name: fmt.Sprint("s", i)})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, client := range clients {
		own := fmt.Sprint("s", i)
		if client.cluster != clients[0].cluster || len(client.requests) != 1 || path.Base(client.requests[0]) != own {
			t.Errorf("task %d has a connection of its own, or another's requests: %q", i, client.requests)
		}
	}
}

func TestAnInvalidURLIsReportedWithoutItsCredentials(t *testing.T) {
	withCluster := func(fields string) string {
		return "kubeconfig: {current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {" + fields + "}}]}"
	}
	const badServer, badProxy = "the API server's address is not a valid URL", `the proxy-url of cluster "c" is not a valid URL`
	for _, c := range []struct{ args, want string }{
		{"{api_key: some-token, host: 'https://me:hunter2/x@cluster.test'}", badServer},
		{"{api_key: some-token, host: 'me:hunter2#x@cluster.test'}", badServer},
		{"{api_key: some-token, host: cluster.test, proxy: 'http://me:hunter2/x@proxy.test'}", "proxy: expected a URL"},
		{"{api_key: some-token, host: cluster.test, proxy: 'http://proxy.test', proxy_headers: {proxy_basic_auth: hunter2}}", "expected USER:PASSWORD"},
		{withCluster("server: 'https://me:hunter2@cluster.test:port'"), badServer},
		{withCluster("server: 'me:hunter2/x@cluster.test'"), badServer},
		{withCluster("server: 'https://cluster.test', proxy-url: 'http://me:hunter2/x@proxy.test'"), badProxy},
		{withCluster("server: 'https://cluster.test', proxy-url: 'socks4://me:hunter2@proxy.test'"), badProxy},
	} {
		_, err := new(Connection).Connect(t.Context(), runenv.New(new(files.Reader), nil), valuetest.Map(c.args))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", c.args, err)
		}
	}
}
