package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
)

func TestResolve(t *testing.T) {
	reader := filestest.Server{}.Reader()
	for _, c := range [][3]string{
		{"/a/b/top.yaml", "../c d/x#1.sh", "/a/c d/x#1.sh"},
		{"/a/top.yaml", "file:///c%20d/x.sh", "/c d/x.sh"},
		{"mem://a/b/top.yaml?env=prod", "../x.sh", "mem://a/x.sh?env=prod"},
		{"mem://a/top.yaml?env=prod", "mem://x.sh", "mem://x.sh?env=prod"},
		{"mem://a/top.yaml?env=prod", "mem://x.sh?env=dev", "mem://x.sh?env=dev"},
		{"mem://a/top.yaml", "/b/x.sh", "mem://b/x.sh"},
		{"mem://a/why?x=1.yaml", "x.sh", "mem://a/x.sh"},
		{"mem://top.yaml", "../x.sh", ""},
		{"mem://a/top.yaml", "/../x.sh", ""},
		{"https://example.org/a/top.yaml?sig=1", "/x.sh", "https://example.org/x.sh"},
		{"https://example.org/top.yaml", "mem://x.sh", ""},
	} {
		if got, err := reader.Resolve(files.Location(c[0]), c[1]); string(got) != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("%v: got %s, %v", c, string(got), err)
		}
	}
}

func TestSearchSkipsAFolderThatDoesNotExist(t *testing.T) {
	top := t.TempDir()
	play := filepath.Join(top, "play")
	for _, folder := range []string{play, top} {
		if err := os.MkdirAll(filepath.Join(folder, "x"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	reader := files.Reader{SearchPath: []string{filepath.Join(play, "files"), play}}
	if got, err := reader.Locate("../x"); string(got) != filepath.Join(top, "x") {
		t.Errorf("got %s, %v", got, err)
	}
}
