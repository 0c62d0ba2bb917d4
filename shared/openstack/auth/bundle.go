package auth

import (
	"context"
	"crypto/x509"
	"os"
	"path/filepath"
	"slices"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
)

// bundleVariables name the authorities that Python's requests, and so openstacksdk, trusts.
var bundleVariables = []string{"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}

// withRequestsBundle returns the system's authorities with those of the first variable that is set. It
// returns nil, which means the system's alone, if there are no others.
func withRequestsBundle(ctx context.Context, env *runenv.Env) *x509.CertPool {
	first := slices.IndexFunc(bundleVariables, func(name string) bool { return os.Getenv(name) != "" })
	if first < 0 {
		return nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	bundle, found := os.Getenv(bundleVariables[first]), false
	for _, path := range filesAt(bundle) {
		certificates, _ := files.ReadFile(ctx, path) // A file that cannot be read adds nothing.
		found = pool.AppendCertsFromPEM(certificates) || found
	}
	if !found {
		env.Warn("%s is ignored, because no certificate in PEM form could be read from %s.", bundleVariables[first], bundle)
	}
	return pool
}

// filesAt lists a folder's files, or returns the path itself if it is not a folder.
func filesAt(path string) (paths []string) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}
	}
	entries, _ := os.ReadDir(path) // A folder that cannot be read has no certificates.
	for _, entry := range entries {
		paths = append(paths, filepath.Join(path, entry.Name()))
	}
	return paths
}
