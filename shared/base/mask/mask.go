// Package mask keeps secrets out of everything that leaves the program.
package mask

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// Stars is shown in place of a secret. Heat uses the same text.
const Stars = "******"

// Verbatim is a value that is never masked. It is for a value that the user asked to read, or an
// identifier that could equal a secret only by chance.
type Verbatim struct{ Value any }

// Output is a value that the user asked for, in a result that may also be that of a failure. A failed
// task's result is printed whole, so there it is masked as a Message is.
type Output struct{ Value any }

// Answer is what a server sent back: a log, or a mapping of outputs. Playbooks parse it, so fragments of
// secrets are masked in it only if the task fails.
type Answer struct{ Value any }

// Message is a service's message inside a result. It is masked as an error is.
type Message string

// Secrets holds the values that a run must not show. The zero value is ready to use.
type Secrets struct {
	mutex sync.Mutex
	// spellings holds each secret in every form in which it may appear.
	spellings map[string]bool
	// lengthsByPrefix and isFirstByte index the spellings, so that one pass over a text finds them
	// all. A prefix is the first distinctiveLength bytes.
	lengthsByPrefix map[string][]int
	isFirstByte     [256]bool
	// bytesCompared counts towards maxCompared.
	bytesCompared int64
	fragments     fragments
	forFront      map[string]bool
}

// Add registers v, or every value in it, as a secret. The escaped and encoded forms that a service
// might send back are registered too.
func (s *Secrets) Add(v any) {
	text, isScalar := value.ScalarText(v)
	if !isScalar {
		value.Rebuild(v, func(inner any) any { s.Add(inner); return nil })
		return
	}
	if _, isBool := v.(bool); isBool || strings.Trim(text, "* \t\r\n") == "" || placeholder.IsAll(text) {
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
		s.spellings, s.lengthsByPrefix = map[string]bool{}, map[string][]int{}
	}
	for _, spelling := range spellings {
		prefix := spelling[:min(len(spelling), distinctiveLength)]
		if prefix != "" && !slices.Contains(s.lengthsByPrefix[prefix], len(spelling)) {
			s.lengthsByPrefix[prefix] = append(s.lengthsByPrefix[prefix], len(spelling))
			s.isFirstByte[prefix[0]] = true
		}
		s.spellings[spelling] = true
	}
}

// AddQuotable is Add for a secret that a service may quote in part. Its fragments are masked in
// messages too, and so are those of a mapping's keys, unless they are part of the secret's public name.
func (s *Secrets) AddQuotable(name string, v any) {
	s.AddForFront(v)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var add func(v any) any
	add = func(v any) any {
		if text, isScalar := value.ScalarText(v); isScalar {
			for _, part := range placeholder.KnownParts(text) {
				s.fragments.add(part)
			}
		}
		mapping, _ := v.(*value.Map)
		for _, key := range mapping.Keys() {
			if !strings.Contains(name, key) && !placeholder.In(key) {
				s.fragments.add(key)
			}
		}
		return value.Rebuild(v, add)
	}
	add(v)
}

var pythonEscapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// Text masks a message, fragments included. A short secret is masked only where it is a whole word.
func (s *Secrets) Text(text string) string { return s.replaceSecrets(text, withFragments) }

// IsIn tells whether a text holds a whole secret. A short one counts only as a whole word.
func (s *Secrets) IsIn(text string) bool { return s.replaceSecrets(text, withShort) != text }

// Value masks a result or one side of a diff. Short secrets are masked only in a Message or a log. NaN and
// Infinity become text, so that the result is valid JSON.
func (s *Secrets) Value(v any) any {
	switch v := v.(type) {
	case Verbatim:
		return new(Secrets).Value(v.Value)
	case Output:
		return new(Secrets).Value(v.Value)
	case Answer:
		if text, isText := v.Value.(string); isText {
			return s.replaceSecrets(text, withShort)
		}
		return s.Value(v.Value)
	case Message:
		return s.Text(string(v))
	case string:
		return s.replaceSecrets(v, longOnly)
	case []string:
		return s.Value(value.ListOf(v))
	case value.Number:
		if masked := s.replaceSecrets(string(v), longOnly); masked != string(v) || !v.Finite() {
			return masked
		}
		return v
	default:
		return value.Rebuild(v, s.Value)
	}
}

// Failed is Value for the result of a task that failed.
func (s *Secrets) Failed(v any) any {
	switch v := v.(type) {
	case Output:
		return s.everyText(v.Value)
	case Answer:
		return s.everyText(v.Value)
	case *value.Map, []any:
		return value.Rebuild(v, s.Failed)
	default:
		return s.Value(v)
	}
}

// everyText masks each text in a value as a message, the keys of mappings too.
func (s *Secrets) everyText(v any) any {
	switch v := v.(type) {
	case string:
		return s.Text(v)
	case []any:
		return value.Rebuild(v, s.everyText)
	case *value.Map:
		masked := value.MapOf()
		for key, inner := range v.All() {
			masked.Set(s.Text(key), s.everyText(inner))
		}
		return masked
	default:
		return s.Value(v)
	}
}
