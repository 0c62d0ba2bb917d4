package kubeapi

import (
	"os"
	"path/filepath"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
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
	expect := func(connection Connection, want string) {
		t.Helper()
		if client, err := connection.Connect(t.Context(), runenv.New(new(files.Reader), nil)); err != nil || filepath.Base(client.cluster.Server) != want {
			t.Errorf("got %+v, %v; want %s", client, err, want)
		}
	}
	defer func(path string) { openShiftKubeconfig = path }(openShiftKubeconfig)
	openShiftKubeconfig = filepath.Join(folder, "old")
	t.Setenv("KUBECONFIG", write("variable"))

	expect(Connection{}, "variable")
	write("old")
	expect(Connection{}, "old")
	expect(Connection{kubeconfig: write("option")}, "option")
}
