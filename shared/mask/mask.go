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

	"tenon/shared/value"
)

// Stars stands for a secret, as it does in Heat.
const Stars = "******"

// A shorter secret, such as 5 or true, turns up in other text by chance.
const distinctiveLength = 6

// Verbatim is a value that goes out as it is: one that the user asked to read, or an identifier
// that a secret may equal only by chance.
type Verbatim struct{ Value any }

// Message is a service's own words within a result, masked as strictly as an error.
type Message string

// Secrets is the values that a run must not show. The zero value is ready to use.
type Secrets struct {
	mutex     sync.Mutex
	spellings map[string]bool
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
		s.spellings = map[string]bool{}
	}
	for _, spelling := range spellings {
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

// cover marks every occurrence before it replaces any, so that overlapping secrets leave no part.
func (s *Secrets) cover(text string, shortToo bool) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var spans [][2]int
	for secret := range s.spellings {
		distinctive := len(secret) >= distinctiveLength
		for start := 0; distinctive || shortToo; start++ {
			offset := strings.Index(text[start:], secret)
			if offset < 0 {
				break
			}
			start += offset
			if end := start + len(secret); distinctive || standsAlone(text, start, end) {
				spans = append(spans, [2]int{start, end})
			}
		}
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var masked strings.Builder
	done := 0
	for _, span := range spans {
		if span[0] >= done {
			masked.WriteString(text[done:span[0]] + Stars)
		}
		done = max(done, span[1])
	}
	return masked.String() + text[done:]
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
