package tokencache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// idsStaleAfter is long, because a task may run only once a week.
const idsStaleAfter = 30 * 24 * time.Hour

// IDs remembers the id that an object had when it was last looked up. The object may have gone since, so the
// caller must confirm the id with the service. A nil IDs remembers nothing.
type IDs struct {
	// folder is opened on first use, since many tasks need no id.
	folder  func() (path string, salt []byte)
	cleared sync.Once
}

// NewIDs returns the user's cache of ids.
func NewIDs() *IDs {
	return &IDs{folder: sync.OnceValues(func() (string, []byte) { return usableFolder("ids") })}
}

// Load returns the id of the object with a full name, or "".
func (c *IDs) Load(name string) string {
	id, _ := readFile(c.path(name))
	return string(id)
}

// Store replaces the id of the object with a full name.
func (c *IDs) Store(name, id string) {
	if path := c.path(name); path != "" {
		writeAtomically(path, []byte(id), os.Rename)
		c.cleared.Do(func() { clearStale(filepath.Dir(path), idsStaleAfter) })
	}
}

// Drop forgets the id of the object with a full name.
func (c *IDs) Drop(name string) { _ = os.Remove(c.path(name)) }

// path returns "", which names no file, if there is no cache or no usable folder.
func (c *IDs) path(name string) string {
	if c == nil {
		return ""
	}
	folder, salt := c.folder()
	if salt == nil {
		return ""
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%s%s%s", salt, format, name))
	return filepath.Join(folder, hex.EncodeToString(hash[:16]))
}
