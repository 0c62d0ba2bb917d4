package mask

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// AddForFront is Add for a secret that the user's other tasks may print, so ForFront returns it too.
func (s *Secrets) AddForFront(v any) {
	text, isText := v.(string)
	if !isText {
		value.Rebuild(v, func(inner any) any { s.AddForFront(inner); return nil })
		if _, isScalar := value.ScalarText(v); isScalar {
			s.Add(v)
		}
		return
	}
	s.Add(text)
	if len(strings.Trim(text, "* \t\r\n")) < distinctiveLength || placeholder.In(text) {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.forFront == nil {
		s.forFront = map[string]bool{}
	}
	s.forFront[base64.StdEncoding.EncodeToString([]byte(text))] = true
	if utf8.ValidString(text) {
		s.forFront[text] = true
	}
}

// ForFront returns the secrets of AddForFront, as text and in base64, for a front that has masking of its own. It leaves
// out short ones, which would garble other output.
func (s *Secrets) ForFront() []any {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return value.ListOf(slices.Sorted(maps.Keys(s.forFront)))
}
