package mask

import (
	"index/suffixarray"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tenon/shared/base/lazy"
)

// fragments finds parts of secrets in a message. A service may cut, split and escape what it quotes,
// so any distinctiveLength bytes of a secret count, however they are escaped.
type fragments struct {
	known map[string]bool
	// joined has every secret, with a zero byte after each.
	joined []byte
	// index is nil until it is needed, and after each new secret.
	index *suffixarray.Index
}

func (f *fragments) add(secret string) {
	// Heat quotes what it fails to read as a boolean in lower case.
	for _, form := range []string{secret, unescape(secret).text, latin1(secret), strings.ToLower(secret)} {
		if len(form) >= distinctiveLength && !f.known[form] {
			if f.known == nil {
				f.known = map[string]bool{}
			}
			f.known[form], f.joined, f.index = true, append(append(f.joined, form...), 0), nil
		}
	}
}

// latin1 is how a secret reads once Python 2's escapes, such as \xe4 for ä, are undone.
func latin1(secret string) string {
	var encoded []byte
	for _, r := range secret {
		if r <= 0xff {
			encoded = append(encoded, byte(r))
		} else {
			encoded = utf8.AppendRune(encoded, r)
		}
	}
	return string(encoded)
}

// find maps the start of each fragment in a message to its end.
func (f *fragments) find(message string) map[int]int {
	if f.joined == nil {
		return nil
	}
	if f.index == nil {
		f.index = suffixarray.New(f.joined)
	}
	plain, ends := unescape(message), map[int]int{}
	text := []byte(plain.text)
	for i := 0; i+distinctiveLength <= len(text); i++ {
		if len(f.index.Lookup(text[i:i+distinctiveLength], 1)) > 0 {
			ends[plain.sources[i].start] = plain.sources[i+distinctiveLength-1].end
		}
	}
	return ends
}

// unescaped is a text without its escapes. Each of its bytes has the place of the character or the
// escape that it came from.
type unescaped struct {
	text    string
	sources []span
}

type span struct{ start, end int }

// escape matches Python's and JSON's escapes. Each further level of quoting adds backslashes.
var escape = lazy.Regexp(`(?s)^\\+(?:u([dD][89abAB][[:xdigit:]]{2})\\+u([[:xdigit:]]{4})|(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[bfnrt]))?`)

func unescape(text string) unescaped {
	var plain strings.Builder
	var sources []span
	for start := 0; start < len(text); {
		meaning, length := nextCharacter(text[start:])
		plain.WriteString(meaning)
		for range len(meaning) {
			sources = append(sources, span{start, start + length})
		}
		start += length
	}
	return unescaped{plain.String(), sources}
}

// nextCharacter reads one character or escape. Backslashes that escape nothing have no meaning.
func nextCharacter(text string) (meaning string, length int) {
	if text[0] != '\\' {
		_, length = utf8.DecodeRuneInString(text)
		return text[:length], length
	}
	match := escape().FindStringSubmatch(text)
	if match[1] != "" {
		high, _ := strconv.ParseInt(match[1], 16, 32) // The pattern allows only hexadecimal digits.
		low, _ := strconv.ParseInt(match[2], 16, 32)
		return string(utf16.DecodeRune(rune(high), rune(low))), len(match[0])
	}
	meaning, _ = strconv.Unquote(`"\` + match[3] + `"`) // This is empty for what is no character.
	return meaning, len(match[0])
}
