package kubeapi

import (
	"os"
	"path/filepath"
	"testing"

	"tenon/shared/base/files"
)

func TestPathsInAKubeconfigAreRelativeToIt(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "config")
	text := "clusters: [{name: c, cluster: {certificate-authority: ca.pem}}]\nusers: [{name: u, user: {client-key: key.pem}}]\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	config, err := readKubeconfig(t.Context(), new(files.Reader), path)
	if err != nil {
		t.Fatal(err)
	}
	authority, key := config.Clusters["c"].CertificateAuthority, config.AuthInfos["u"].ClientKey
	if authority != filepath.Join(folder, "ca.pem") || key != filepath.Join(folder, "key.pem") {
		t.Errorf("got %s and %s", authority, key)
	}
}
