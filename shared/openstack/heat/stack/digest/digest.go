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
	"strconv"
	"strings"

	"golang.org/x/crypto/argon2"

	"tenon/shared/base/value"
)

// A digest is Argon2id at these settings.
const (
	passes    = 2
	memoryKiB = 19 * 1024
	keyLength = 32
)

// The digests of single secrets together cost no more than maxFullDigests at full memory. Where there
// are more secrets, each digest takes less memory, down to minMemoryKiB, and ends in how much it took.
const (
	maxFullDigests = 16
	minMemoryKiB   = 256
)

// A record has format 2 only if one of its digests took less than full memory.
const format1, format2 = value.Number("1"), value.Number("2")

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
	// all is one digest of all the secrets that the last write gave. A run with the same computes only this one.
	all string
	// each holds a digest for each secret by name, to tell which one changed.
	each *value.Map
}

// Parse reads a record. It returns an empty one if the text is empty, damaged or in a later format.
func Parse(text string) Record {
	fields, err := value.ParseMap([]byte(text))
	if err != nil || fields.Get("format") != format1 && fields.Get("format") != format2 {
		return Record{}
	}
	return Record{all: fields.Text("all"), each: fields.Map("each")}
}

// String returns the record as it is stored.
func (r Record) String() string {
	format := format1
	if slices.ContainsFunc(r.each.Keys(), func(name string) bool { return strings.Count(r.each.Text(name), "$") > 1 }) {
		format = format2
	}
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
	next := Record{all: newDigest(encodeAll(secrets), memoryKiB), each: r.each.Clone()}
	memory := max(minMemoryKiB, memoryKiB*maxFullDigests/max(len(secrets), maxFullDigests))
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		next.each.Set(name, newDigest(secrets[name], memory))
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

func newDigest(secret string, memory int) string { return digestWith(rand.Text(), memory, secret) }

func checkDigest(digest, secret string) Verdict {
	parts, memory := strings.Split(digest, "$"), memoryKiB
	if len(parts) > 2 {
		memory, _ = strconv.Atoi(parts[2]) // What is not a number is out of range.
	}
	switch {
	case len(parts) < 2 || memory < minMemoryKiB || memory > memoryKiB: // A record must not ask for more work.
		return Unknown
	case digestWith(parts[0], memory, secret) == digest:
		return Same
	default:
		return Different
	}
}

func digestWith(salt string, memory int, secret string) string {
	key := argon2.IDKey([]byte(secret), []byte(salt), passes, uint32(memory), 1, keyLength)
	digest := salt + "$" + base64.RawStdEncoding.EncodeToString(key)
	if memory < memoryKiB {
		digest += "$" + strconv.Itoa(memory)
	}
	return digest
}
