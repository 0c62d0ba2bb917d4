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
	folder  string
	salt    []byte
	cleared sync.Once
}

// OpenIDs returns nil if the user has no usable folder.
func OpenIDs() *IDs {
	folder, salt := usableFolder("ids")
	if salt == nil {
		return nil
	}
	return &IDs{folder: folder, salt: salt}
}

// Load returns the id of the object with a full name, or "".
func (c *IDs) Load(name string) string {
	if c == nil {
		return ""
	}
	id, _ := readFile(c.path(name))
	return string(id)
}

// Store replaces the id of the object with a full name.
func (c *IDs) Store(name, id string) {
	if c != nil {
		writeAtomically(c.path(name), []byte(id), os.Rename)
		c.cleared.Do(func() { clearStale(c.folder, idsStaleAfter) })
	}
}

// Drop forgets the id of the object with a full name.
func (c *IDs) Drop(name string) {
	if c != nil {
		_ = os.Remove(c.path(name))
	}
}

func (c *IDs) path(name string) string {
	hash := sha256.Sum256(fmt.Appendf(nil, "%s%s%s", c.salt, format, name))
	return filepath.Join(c.folder, hex.EncodeToString(hash[:16]))
}
