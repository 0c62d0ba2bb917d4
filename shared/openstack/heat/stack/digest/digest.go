// Package digest tells whether a secret has changed, when Heat stores it but will not show it.
//
// A record of digests is stored with the stack, and anyone who can read the stack can read it. So each
// digest is salted and slow to compute.
package digest

import (
	"crypto/rand"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"golang.org/x/crypto/argon2"

	"tenon/shared/base/value"
)

// Format 1 is Argon2id at these settings. They are not stored, so a record cannot ask for more work.
const (
	format    = value.Number("1")
	passes    = 2
	memoryKiB = 19 * 1024
	keyLength = 32
)

// Verdict is the result of comparing a secret with a record.
type Verdict int

// The verdict is Unknown if the record has no digest of the secret.
const (
	Unknown Verdict = iota
	Same
	Different
)

// Record holds the digests of a stack's secrets. The zero value is an empty record.
type Record struct {
	// all is one digest of all the secrets together. A run with no change computes only this one.
	all string
	// each holds a digest for each secret by name, to tell which one changed.
	each *value.Map
}

// Parse reads a record. It returns an empty one if the text is empty, damaged or in a later format.
func Parse(text string) Record {
	fields, err := value.ParseMap([]byte(text))
	if err != nil || fields.Get("format") != format {
		return Record{}
	}
	return Record{all: fields.Text("all"), each: fields.Map("each")}
}

// String returns the record as it is stored.
func (r Record) String() string {
	return string(value.JSON(value.MapOf("format", format, "all", r.all, "each", r.each)))
}

// Check compares secrets, by name, with the record.
func (r Record) Check(secrets map[string]string) map[string]Verdict {
	verdicts := map[string]Verdict{}
	allSame := len(secrets) > 0 && checkDigest(r.all, encodeAll(secrets)) == Same
	for name, secret := range secrets {
		if allSame {
			verdicts[name] = Same
		} else {
			verdicts[name] = checkDigest(r.each.Text(name), secret)
		}
	}
	return verdicts
}

// New makes the record of secrets.
func New(secrets map[string]string) Record { return Record{}.With(secrets) }

// With returns a copy of the record with new digests for the given secrets. The others are kept.
func (r Record) With(secrets map[string]string) Record {
	next := Record{all: newDigest(encodeAll(secrets)), each: r.each.Clone()}
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		next.each.Set(name, newDigest(secrets[name]))
	}
	return next
}

// Forgetting returns a copy of the record without the named secrets. It is for secrets that were set
// without computing their digests.
func (r Record) Forgetting(names []string) Record {
	next := Record{each: r.each.Clone()}
	for _, name := range names {
		next.each.Delete(name)
	}
	return next
}

// encodeAll joins the secrets into one text. Stored digests depend on this exact encoding.
func encodeAll(secrets map[string]string) string {
	sorted := value.MapOf()
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		sorted.Set(name, secrets[name])
	}
	return string(value.JSON(sorted))
}

func newDigest(secret string) string { return digestWithSalt(rand.Text(), secret) }

func checkDigest(digest, secret string) Verdict {
	salt, _, wellFormed := strings.Cut(digest, "$")
	switch {
	case !wellFormed:
		return Unknown
	case digestWithSalt(salt, secret) == digest:
		return Same
	default:
		return Different
	}
}

func digestWithSalt(salt, secret string) string {
	key := argon2.IDKey([]byte(secret), []byte(salt), passes, memoryKiB, 1, keyLength)
	return salt + "$" + base64.RawStdEncoding.EncodeToString(key)
}
