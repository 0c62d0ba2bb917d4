package files_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
)

var errInterrupted = errors.New("interrupted")

func TestAFileIsReadOnce(t *testing.T) {
	server := filestest.Server{"mem://a": "first"}
	reader := server.Reader()
	for range 2 {
		if _, data, err := reader.ForTask().Open(t.Context(), "mem://a"); string(data) != "first" {
			t.Errorf("got %q, %v", data, err)
		}
		server["mem://a"] = "second"
	}
}

func TestAMissingFileIsNamedWithThePlacesTried(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	reader := files.Reader{SearchPath: []string{"/play/files", "/play"}}
	_, _, err := reader.Open(t.Context(), "x.yaml")
	want := folder + "/x.yaml: no such file or directory (also looked for x.yaml in /play/files, /play)"
	if !errors.Is(err, fs.ErrNotExist) || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestContentInPlaceOfAPathIsNotQuoted(t *testing.T) {
	for _, name := range []string{"hunter2\nmore", "-----BEGIN hunter2", strings.Repeat("hunter2", 20)} {
		if _, err := new(files.Reader).Locate(name); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestSizeIsLimitedForEachFileAndForAll(t *testing.T) {
	content := strings.Repeat("x", files.MaxSize+1)
	server := filestest.Server{"mem://over": content}
	if _, err := server.Reader().Read(t.Context(), "mem://over"); !files.IsPastLimit(err) {
		t.Errorf("one file: got %v", err)
	}
	reader := server.Reader()
	for i := range 5 {
		location := files.Location(fmt.Sprint("mem://", i))
		server[location] = content[1:]
		if _, err := reader.Read(t.Context(), location); files.IsPastLimit(err) != (i == 4) {
			t.Errorf("file %d: got %v", i, err)
		}
	}
}

func TestAFileCountsEachTimeAndOnlyForItsTask(t *testing.T) {
	process := filestest.Server{"mem://a": strings.Repeat("x", files.MaxSize)}.Reader()
	for range 2 {
		reader := process.ForTask()
		for i := range 5 {
			if _, err := reader.Read(t.Context(), "mem://a"); files.IsPastLimit(err) != (i == 4) {
				t.Errorf("read %d: got %v", i, err)
			}
		}
	}
}

func TestASignalStopsTheReadOfAStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, errInterrupted)
		defer cancel()
		stream, writer := io.Pipe()
		defer writer.Close()
		if _, err := files.ReadStream(ctx, stream); !errors.Is(err, errInterrupted) {
			t.Errorf("got %v", err)
		}
	})
}

func TestASignalStopsTheWaitForAPipe(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errInterrupted)
	if _, _, err := new(files.Reader).Open(ctx, pipe); !errors.Is(err, errInterrupted) {
		t.Errorf("got %v", err)
	}
}

func TestAFolderListsOnlyItsPlainFiles(t *testing.T) {
	folder := t.TempDir()
	err := errors.Join(
		os.WriteFile(folder+"/plain", nil, 0o600), os.Mkdir(folder+"/inner", 0o700),
		os.Symlink("plain", folder+"/link"), os.Symlink("gone", folder+"/broken"),
	)
	if err != nil {
		t.Fatal(err)
	}
	if names, err := new(files.Reader).List(t.Context(), files.Location(folder)); !slices.Equal(names, []string{"link", "plain"}) {
		t.Errorf("got %q, %v", names, err)
	}
}

func TestAWebServersRefusalDoesNotShowTheSignature(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "expired: "+r.URL.RawQuery, http.StatusForbidden)
	}))
	defer server.Close()
	_, _, err := new(files.Reader).Open(t.Context(), server.URL+"/a.yaml?signature=hunter2")
	if want := server.URL + "/a.yaml: Forbidden (HTTP 403)"; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
