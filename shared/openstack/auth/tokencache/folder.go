package tokencache

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	saltFile   = "salt"
	saltLength = 32
	maxFile    = 4 << 20
)

// usableFolder returns the first private folder in which a salt exists or can be created: the one in the user's
// cache, or else one in the temporary folder.
func usableFolder(kind string) (folder string, salt []byte) {
	var parents []string
	if cache, err := os.UserCacheDir(); err == nil && inOwnFolder(cache) {
		parents = append(parents, filepath.Join(cache, "tenon"))
	}
	for _, parent := range append(parents, filepath.Join(os.TempDir(), fmt.Sprint("tenon-", os.Geteuid()))) {
		folder = filepath.Join(parent, kind)
		if !makePrivate(parent) || !makePrivate(folder) {
			continue
		}
		if salt = saltOf(folder); salt != nil {
			return folder, salt
		}
	}
	return "", nil
}

// inOwnFolder tells whether the user owns path, or its nearest existing parent. After sudo, HOME
// may still be the previous user's.
func inOwnFolder(path string) bool {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path) {
		return inOwnFolder(filepath.Dir(path))
	}
	return err == nil && isOwn(info) && path != "/"
}

func isOwn(info fs.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }

func makePrivate(folder string) bool {
	_ = os.MkdirAll(folder, 0o700) // The check below decides whether the folder is usable.
	info, err := os.Lstat(folder)
	return err == nil && info.IsDir() && isOwn(info) && info.Mode().Perm()&0o077 == 0
}

// saltOf reads the folder's salt, and creates it if need be. If several runs create it at once,
// only the first link succeeds, and all of them read that salt.
func saltOf(folder string) []byte {
	path := filepath.Join(folder, saltFile)
	salt, written := readFile(path)
	if len(salt) != saltLength {
		put := os.Link
		if !written.IsZero() {
			put = os.Rename
		}
		salt = make([]byte, saltLength)
		rand.Read(salt)
		writeAtomically(path, salt, put)
		salt, _ = readFile(path)
	}
	if len(salt) != saltLength {
		return nil
	}
	return salt
}

// readFile returns a zero time if there is nothing at path, and no content if it is not a small regular file.
func readFile(path string) (content []byte, written time.Time) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, written
	}
	if info.Mode().IsRegular() && info.Size() <= maxFile {
		content, _ = os.ReadFile(path)
	}
	return content, info.ModTime()
}

// writeAtomically makes a file appear whole or not at all.
func writeAtomically(path string, content []byte, put func(draft, path string) error) {
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-")
	if err != nil {
		return
	}
	defer os.Remove(draft.Name())
	if _, err := draft.Write(content); errors.Join(err, draft.Close()) == nil {
		_ = put(draft.Name(), path)
	}
}

func clearStale(folder string, staleAfter time.Duration) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != saltFile && time.Since(info.ModTime()) > staleAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
