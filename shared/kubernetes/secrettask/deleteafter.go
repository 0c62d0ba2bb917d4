package secrettask

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tenon/shared/base/files"
)

// checkDeletable fails, before anything is written, if delete_after could not remove every source file.
func (t *Task) checkDeletable(reader *files.Reader) error {
	if !t.deleteAfter {
		return nil
	}
	if t.fromDir != nil {
		return errors.New("delete_after removes only plain files, so it cannot be used with from_dir; list the files under files")
	}
	for _, path := range t.paths() {
		location, err := reader.Locate(path)
		if err != nil {
			return err
		}
		if info, err := os.Lstat(path); !filepath.IsAbs(path) || err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("delete_after takes only absolute paths of plain files, but %s was given as a relative path or is not a plain file", location)
		}
	}
	return nil
}

// deleteFiles removes the source files. One that is already gone is not an error.
func (t *Task) deleteFiles() error {
	for _, path := range t.paths() {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("the secret is as described, but delete_after failed: %w", err)
		}
	}
	return nil
}
