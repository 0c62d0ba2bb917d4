// Package mask keeps secrets out of everything that leaves the program.
package mask

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"tenon/shared/base/value"
)

// Stars stands for a secret, as it does in Heat.
const Stars = "******"

// A shorter secret, such as 5 or true, turns up in other text by chance.
const distinctiveLength = 6

// A long secret that repeats itself, in a text that does too, must be tried at every place. Past
// this many bytes, a text is masked from where a secret may begin to its end.
const maxCompared = 16 << 30

// Verbatim is a value that goes out as it is: one that the user asked to read, or an identifier
// that a secret may equal only by chance.
type Verbatim struct{ Value any }

// Message is a service's own words within a result, masked as strictly as an error.
type Message string

// Secrets is the values that a run must not show. The zero value is ready to use.
type Secrets struct {
	mutex     sync.Mutex
	spellings map[string]bool
	// The lengths of the spellings by their first few bytes, and their very first bytes, let one pass
	// over a text find them all.
	lengths map[string][]int
	starts  [256]bool
	// compared counts the bytes that have been tried against the spellings.
	compared int64
}

// Add hides v, or every value within it, in each spelling that a service might echo.
func (s *Secrets) Add(v any) {
	text, isScalar := value.ScalarText(v)
	if !isScalar {
		value.Rebuild(v, func(inner any) any { s.Add(inner); return nil })
		return
	}
	if _, isBool := v.(bool); isBool || strings.Trim(text, "* \t\r\n") == "" {
		return
	}
	quoted := string(value.JSON(text))
	spellings := []string{
		text,
		strings.TrimSpace(text),
		quoted[1 : len(quoted)-1],
		pythonEscapes.Replace(text),
		strings.ReplaceAll(pythonEscapes.Replace(text), "'", `\'`),
		url.QueryEscape(text),
		url.PathEscape(text),
		base64.StdEncoding.EncodeToString([]byte(text)),
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.spellings == nil {
		s.spellings, s.lengths = map[string]bool{}, map[string][]int{}
	}
	for _, spelling := range spellings {
		head := spelling[:min(len(spelling), distinctiveLength)]
		if head != "" && !slices.Contains(s.lengths[head], len(spelling)) {
			s.lengths[head] = append(s.lengths[head], len(spelling))
			s.starts[head[0]] = true
		}
		s.spellings[spelling] = true
	}
}

var pythonEscapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// Text masks a message. A short secret is masked only where it stands as a word.
func (s *Secrets) Text(text string) string { return s.cover(text, true) }

// Value masks a result or a side of a diff, and returns what strict JSON can hold.
func (s *Secrets) Value(v any) any {
	switch v := v.(type) {
	case Verbatim:
		return new(Secrets).Value(v.Value)
	case Message:
		return s.Text(string(v))
	case string:
		return s.cover(v, false)
	case []string:
		return s.Value(value.ListOf(v))
	case value.Number:
		if masked := s.cover(string(v), false); masked != string(v) || !v.Finite() {
			return masked
		}
		return v
	default:
		return value.Rebuild(v, s.Value)
	}
}

// cover looks inside what it has covered too, so that overlapping secrets leave no part.
func (s *Secrets) cover(text string, shortToo bool) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var masked strings.Builder
	done := 0
	for start := range len(text) {
		if !s.starts[text[start]] {
			continue
		}
		if end := s.endOfSecret(text, start, shortToo); end > start {
			if start >= done {
				masked.WriteString(text[done:start] + Stars)
			}
			done = max(done, end)
		}
	}
	return masked.String() + text[done:]
}

// endOfSecret returns where the longest secret that begins at start ends, or start if there is none.
func (s *Secrets) endOfSecret(text string, start int, shortToo bool) int {
	rest, longest := text[start:], 0
	for _, length := range s.lengths[rest[:min(len(rest), distinctiveLength)]] {
		if s.compared += int64(min(length, len(rest))); s.compared > maxCompared {
			return len(text)
		}
		if length >= max(longest, distinctiveLength) && length <= len(rest) && s.spellings[rest[:length]] {
			longest = length
		}
	}
	for length := min(len(rest), distinctiveLength-1); shortToo && length > longest; length-- {
		if s.spellings[rest[:length]] && standsAlone(text, start, start+length) {
			longest = length
		}
	}
	return start + longest
}

func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }
	return !inWord(before) && !inWord(after)
}

// Pair masks two mappings by position, so that an old secret is hidden as well as a new one. Under
// each key that isSecret, the sides read alike exactly when the values are equal.
func Pair(old, wanted *value.Map, isSecret func(key string) bool) (*value.Map, *value.Map) {
	maskedOld, maskedWanted := old.Clone(), wanted.Clone()
	for _, key := range old.Keys() {
		if isSecret(key) {
			maskedOld.Set(key, Stars)
		}
	}
	for key, v := range wanted.All() {
		switch {
		case !isSecret(key):
		case old.Has(key) && !value.Equal(old.Get(key), v):
			maskedWanted.Set(key, Stars+" (changed)")
		default:
			maskedWanted.Set(key, Stars)
		}
	}
	return maskedOld, maskedWanted
}
