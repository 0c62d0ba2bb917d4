package tokencache

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

var key = map[string]string{"user": "ann", "password": "secret"}

// newHome returns the folder that Open will try first, and the one that it falls back on.
func newHome(t *testing.T) (cached, temporary string) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	t.Setenv("TMPDIR", t.TempDir())
	cache, err := os.UserCacheDir()
	must(t, err)
	return filepath.Join(cache, "tenon", "shelf"), filepath.Join(os.TempDir(), fmt.Sprint("tenon-", os.Geteuid()), "shelf")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loaded(key map[string]string) (text string) {
	Open("shelf", key).Load(&text)
	return text
}

func TestOnlyTheSameKeyFindsAValue(t *testing.T) {
	newHome(t)
	Open("shelf", key).Store("kept")
	for _, other := range []map[string]string{
		{"user": "ann", "password": "secret "},
		{"user": "ann"},
		{"user": "annpassword", "": "secret"},
		{"password": `secret""user""ann`},
	} {
		if got := loaded(other); got != "" {
			t.Errorf("%v finds %s", other, got)
		}
	}
	if got := loaded(key); got != "kept" {
		t.Errorf("the key itself finds %q", got)
	}
}

func TestANameDiffersFromFolderToFolder(t *testing.T) {
	newHome(t)
	first := filepath.Base(Open("shelf", key).path)
	newHome(t)
	if first == filepath.Base(Open("shelf", key).path) {
		t.Error("a name alone would confirm a guess of the key")
	}
}

func TestEveryDamagedByteMakesAMiss(t *testing.T) {
	newHome(t)
	entry := Open("shelf", key)
	entry.Store("kept")
	whole, _ := readFile(entry.path)
	for i := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			must(t, os.WriteFile(entry.path, damaged, 0o600))
			if _, found := entry.Load(new(string)); found {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestADamagedSaltIsReplaced(t *testing.T) {
	folder, _ := newHome(t)
	Open("shelf", key)
	must(t, os.WriteFile(filepath.Join(folder, saltFile), nil, 0o600))
	entry := Open("shelf", key)
	entry.Store("kept")
	if filepath.Dir(entry.path) != folder || loaded(key) != "kept" {
		t.Error("the folder stayed unusable")
	}
}

func TestAFolderThatIsNotPrivateIsPassedOver(t *testing.T) {
	for name, spoil := range map[string]func(string) error{
		"open":   func(folder string) error { return os.Chmod(folder, 0o750) },
		"parent": func(folder string) error { return os.Chmod(filepath.Dir(folder), 0o777) },
		"link": func(folder string) error {
			must(t, os.Rename(folder, folder+"2"))
			return os.Symlink(folder+"2", folder)
		},
	} {
		cached, temporary := newHome(t)
		Open("shelf", key).Store("kept")
		must(t, spoil(cached))
		if got := filepath.Dir(Open("shelf", key).path); got != temporary {
			t.Errorf("%s: %s is used", name, got)
		}
		must(t, spoil(temporary))
		if Open("shelf", key) != nil {
			t.Errorf("%s: a folder is used although neither is private", name)
		}
	}
}

func TestRunsAtOnceAgreeOnOneEntry(t *testing.T) {
	folder, _ := newHome(t)
	var runs sync.WaitGroup
	for range 20 {
		runs.Go(func() {
			if Open("shelf", key).Store("kept"); loaded(key) != "kept" {
				t.Error("a run missed what it had stored")
			}
		})
	}
	runs.Wait()
	if files, _ := os.ReadDir(folder); len(files) != 2 {
		t.Errorf("the folder holds %v, not a salt and an entry", files)
	}
}

func TestOldEntriesAreClearedAway(t *testing.T) {
	folder, _ := newHome(t)
	Open("shelf", key).Store("old")
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		must(t, os.Chtimes(filepath.Join(folder, file.Name()), time.Time{}, time.Now().Add(-2*tokensStaleAfter)))
	}
	other := map[string]string{"user": "bob"}
	Open("shelf", other).Store("new")
	if loaded(key) != "" || loaded(other) != "new" {
		t.Errorf("found %q and %q", loaded(key), loaded(other))
	}
}
