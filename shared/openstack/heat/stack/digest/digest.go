// Package digest recognises secrets that a service stores but will not show.
//
// A record is kept beside the secrets, where whoever can read the stack can read it. So each digest
// is salted, and slow to compute.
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

// Verdict is what a record says of a secret.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Same
	Different
)

// Record holds one digest of all the secrets, which is all that an unchanged run computes, and one
// of each, to tell which changed. The zero value knows nothing.
type Record struct {
	all  string
	each *value.Map
}

// Parse reads a record. One that is missing, damaged or in a later format knows nothing.
func Parse(text string) Record {
	fields, err := value.ParseMap([]byte(text))
	if err != nil || fields.Get("format") != format {
		return Record{}
	}
	return Record{all: fields.Text("all"), each: fields.Map("each")}
}

// String is the record as it is stored.
func (r Record) String() string {
	return string(value.JSON(value.MapOf("format", format, "all", r.all, "each", r.each)))
}

// Check compares secrets, by name, with the record.
func (r Record) Check(secrets map[string]string) map[string]Verdict {
	verdicts := map[string]Verdict{}
	allSame := len(secrets) > 0 && check(r.all, together(secrets)) == Same
	for name, secret := range secrets {
		if allSame {
			verdicts[name] = Same
		} else {
			verdicts[name] = check(r.each.Text(name), secret)
		}
	}
	return verdicts
}

// New makes the record of secrets.
func New(secrets map[string]string) Record { return Record{}.With(secrets) }

// With returns the record after some secrets were set and the rest left alone.
func (r Record) With(secrets map[string]string) Record {
	next := Record{all: create(together(secrets)), each: r.each.Clone()}
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		next.each.Set(name, create(secrets[name]))
	}
	return next
}

// Forgetting returns the record after some secrets were set to values that it is not told.
func (r Record) Forgetting(names []string) Record {
	next := Record{each: r.each.Clone()}
	for _, name := range names {
		next.each.Delete(name)
	}
	return next
}

func together(secrets map[string]string) string {
	sorted := value.MapOf()
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		sorted.Set(name, secrets[name])
	}
	return string(value.JSON(sorted))
}

func create(secret string) string { return derive(rand.Text(), secret) }

func check(digest, secret string) Verdict {
	salt, _, wellFormed := strings.Cut(digest, "$")
	switch {
	case !wellFormed:
		return Unknown
	case derive(salt, secret) == digest:
		return Same
	default:
		return Different
	}
}

func derive(salt, secret string) string {
	key := argon2.IDKey([]byte(secret), []byte(salt), passes, memoryKiB, 1, keyLength)
	return salt + "$" + base64.RawStdEncoding.EncodeToString(key)
}
