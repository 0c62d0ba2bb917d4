package kubeapi

import (
	"bytes"
	"errors"
	"os"
	"slices"
)

// replaceContent changes a kubeconfig in place, as kubectl does, so that the file keeps its owner, mode and links,
// and no second file holds its secrets. It reserves the space first, so a full disk leaves the old content whole.
func replaceContent(file *os.File, old, data []byte) error {
	size := max(len(old), len(data))
	if err := reserve(file, old, size); err != nil {
		return errors.Join(err, file.Truncate(int64(len(old))))
	}
	if _, err := file.WriteAt(padded(data, size), 0); err != nil {
		_, restoreErr := file.WriteAt(old, 0)
		return errors.Join(err, restoreErr, file.Truncate(int64(len(old))))
	}
	return file.Truncate(int64(len(data)))
}

// reserve proves that size bytes can be written, by writing what the file already holds and then empty lines.
// The kubeconfig stays valid and unchanged in meaning, even if the write stops halfway or another task reads it.
func reserve(file *os.File, old []byte, size int) error {
	if _, err := file.WriteAt(padded(old, size), 0); err != nil {
		return err
	}
	return file.Sync() // A network file system reports a full disk only now.
}

func padded(data []byte, size int) []byte {
	return slices.Concat(data, bytes.Repeat([]byte("\n"), size-len(data)))
}
