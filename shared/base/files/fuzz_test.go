package files_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
)

func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"../c d/x#1.sh", "file:///c%20d", "//other/x", "mem://x?env=dev", "HTTP://h/x", "http:x", "http://", "../..", "/../x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reference string) {
		reader := filestest.Server{}.Reader()
		web := files.Location("https://me:hunter2@example.org/a/top.yaml?sig=hunter2")
		if got, err := reader.Resolve(web, reference); err == nil {
			if !got.IsWeb() {
				t.Errorf("a file from the web reaches %q", string(got))
			}
			if strings.Contains(got.String(), "hunter2") && !strings.Contains(reference, "hunter2") {
				t.Errorf("%s shows the credentials", got)
			}
		}
		got, err := reader.Resolve("/a/top.yaml", reference)
		if err == nil && got.IsLocal() && (!filepath.IsAbs(string(got)) || filepath.Clean(string(got)) != string(got)) {
			t.Errorf("%q is no clean absolute path", string(got))
		}
		got, err = reader.Resolve("mem://a/top.yaml", reference)
		if err == nil && !strings.Contains(reference, "://") && slices.Contains(strings.Split(string(got), "/"), "..") {
			t.Errorf("%s leaves the server's root", got)
		}
	})
}
