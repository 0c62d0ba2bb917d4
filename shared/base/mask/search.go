package mask

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// distinctiveLength is the length from which a secret is masked everywhere. A shorter one, such as 5 or
// true, appears in other text by chance.
const distinctiveLength = 6

// maxCompared limits the bytes compared in one run, because searching repetitive text for a long,
// repetitive secret takes quadratic time. Past the limit, a text is masked from the first place where
// a secret may begin to its end.
const maxCompared = 16 << 30

// reach is how much a search masks. Each masks more than the one before.
type reach int

const (
	longOnly reach = iota
	withShort
	withFragments
)

// replaceSecrets replaces each secret in text with Stars. It also searches inside the parts that it has
// masked, so that no part of an overlapping secret shows.
func (s *Secrets) replaceSecrets(text string, reach reach) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var masked strings.Builder
	var fragmentEnds map[int]int
	if reach == withFragments {
		fragmentEnds = s.fragments.find(text)
	}
	done := 0
	for start := range len(text) {
		end := fragmentEnds[start]
		if s.isFirstByte[text[start]] {
			end = max(end, s.endOfSecret(text, start, reach >= withShort))
		}
		if end > start {
			if start >= done {
				masked.WriteString(text[done:start] + Stars)
			}
			done = max(done, end)
		}
	}
	return masked.String() + text[done:]
}

// endOfSecret returns where the longest secret that begins at start ends, or start if there is none.
func (s *Secrets) endOfSecret(text string, start int, includeShort bool) int {
	rest, longest := text[start:], 0
	for _, length := range s.lengthsByPrefix[rest[:min(len(rest), distinctiveLength)]] {
		if s.bytesCompared += int64(min(length, len(rest))); s.bytesCompared > maxCompared {
			return len(text)
		}
		if length >= max(longest, distinctiveLength) && length <= len(rest) && s.spellings[rest[:length]] {
			longest = length
		}
	}
	for length := min(len(rest), distinctiveLength-1); includeShort && length > longest; length-- {
		if s.spellings[rest[:length]] && isWholeWord(text, start, start+length) {
			longest = length
		}
	}
	return start + longest
}

func isWholeWord(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }
	return !inWord(before) && !inWord(after)
}
