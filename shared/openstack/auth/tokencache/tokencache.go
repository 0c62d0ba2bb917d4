// Package tokencache keeps tokens and objects' ids between runs, in a private folder of the user's. It only saves
// time, so it reports no errors: a failed read counts as a miss, and a failed write is ignored.
package tokencache

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// format is part of every name, so releases that differ in it never read each other's entries.
	format = "1"
	// rounds makes guessing a key slow, and costs each task only a millisecond or two.
	rounds = 10_000
	// tokensStaleAfter is the age at which entries are removed.
	tokensStaleAfter = 24 * time.Hour
)

// Entry is where one value is cached. A nil Entry caches nothing.
type Entry struct {
	path   string
	cipher cipher.AEAD
}

// Open finds the entry for a key, which may hold secrets. Only the same key finds it or decrypts
// it. It returns nil if the user has no usable folder.
func Open(kind string, key map[string]string) *Entry {
	folder, salt := usableFolder(kind)
	if salt == nil {
		return nil
	}
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(key)) {
		text = fmt.Appendf(text, "%q%q", name, key[name])
	}
	derived, err := pbkdf2.Key(sha256.New, string(text), append(salt, format...), rounds, 32)
	if err != nil {
		return nil
	}
	block, _ := aes.NewCipher(derived) // Only a wrong length of key fails.
	sealer, _ := cipher.NewGCMWithRandomNonce(block)
	name := sha256.Sum256(derived)
	return &Entry{filepath.Join(folder, hex.EncodeToString(name[:16])), sealer}
}

// Load reads the value, and tells how long ago it was stored.
func (e *Entry) Load(into any) (age time.Duration, found bool) {
	if e == nil {
		return 0, false
	}
	sealed, written := readFile(e.path)
	plain, err := e.cipher.Open(nil, nil, sealed, nil)
	return time.Since(written).Abs(), err == nil && json.Unmarshal(plain, into) == nil
}

// Store replaces the value.
func (e *Entry) Store(v any) {
	if e == nil {
		return
	}
	if plain, err := json.Marshal(v); err == nil {
		writeAtomically(e.path, e.cipher.Seal(nil, nil, plain, nil), os.Rename)
	}
	clearStale(filepath.Dir(e.path), tokensStaleAfter)
}

// Drop forgets the value.
func (e *Entry) Drop() {
	if e != nil {
		_ = os.Remove(e.path)
	}
}
