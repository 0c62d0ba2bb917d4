package secrettask

import (
	"encoding/base64"
	"fmt"
	"strings"
	"unicode"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/dataobject"
)

type envEntry struct {
	line      int
	key, text string
	// mayEndBase64 says that the line could also be the rest of the value before it.
	mayEndBase64 bool
}

var (
	lineEnds       = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	closingQuote   = lazy.Regexp(`^(.*?(["']))(?:\s+#.*|\s*)$`)
	export         = lazy.Regexp(`^export[ \t]+`)
	unpaddedBase64 = lazy.Regexp(`^[A-Za-z0-9+/]{16,}$`)
	// usualName is a word in capitals, or in camel case.
	usualName = lazy.Regexp(`^([A-Z][A-Z0-9]*|[A-Z]?[a-z]+[0-9]*([A-Z][a-z]+[0-9]*)*)$`)
)

// parseEnvFile reads KEY=VALUE lines as kubectl does: the value is the rest of the line, as it is.
// Unlike kubectl it allows `export`, and never takes a bare KEY from the environment. An error
// quotes nothing, since a bad line is often the second line of a secret.
func parseEnvFile(data []byte) ([]envEntry, error) {
	text, err := value.Decode(data)
	if err != nil {
		return nil, err
	}
	var entries []envEntry
	number, quotes := 0, openQuotes{}
	for line := range strings.SplitSeq(lineEnds.Replace(string(text)), "\n") {
		number++
		if opener := quotes.closedBy(line); opener != 0 {
			return nil, fmt.Errorf("line %d opens a quote that line %d closes, but a value must be on one line; store it from a file of its own", opener, number)
		}
		if line = strings.TrimLeftFunc(line, unicode.IsSpace); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		key, text, assigns := strings.Cut(export().ReplaceAllString(line, ""), "=")
		if !assigns || !dataobject.IsValidKey(key) {
			return nil, fmt.Errorf("line %d is not KEY=VALUE, with no space before the = and the value on one line", number)
		}
		entry := envEntry{line: number, key: key, text: text}
		entry.mayEndBase64 = len(entries) > 0 && entry.couldEnd(entries[len(entries)-1])
		if entry.mayEndBase64 && !entry.hasUsualName() {
			return nil, fmt.Errorf("line %d looks like the end of line %d's base64, but a value must be on one line; "+
				"join the two or, if it is a key of its own, put an empty line before it", number, number-1)
		}
		entries = append(entries, entry)
		quotes.note(text, number)
	}
	return entries, nil
}

// couldEnd tells whether the entry could be the last line of the previous one's base64, whose padding
// reads as the = after a key. A usual name counts only after a line of the width that tools wrap at.
func (e envEntry) couldEnd(previous envEntry) bool {
	_, err := base64.StdEncoding.Strict().DecodeString(e.key + "=" + strings.TrimSpace(e.text))
	start := strings.TrimSpace(previous.text)
	return err == nil && previous.line == e.line-1 && unpaddedBase64().MatchString(start) &&
		(!e.hasUsualName() || len(start) == 64 || len(start) == 76)
}

// hasUsualName tells whether the entry reads as a key that someone left empty.
func (e envEntry) hasUsualName() bool {
	return strings.TrimSpace(e.text) == "" && usualName().MatchString(e.key)
}

// openQuotes has, for each kind of quote, the first line whose value starts with one and does not close it.
type openQuotes map[string]int

func isUnbalanced(text, quote string) bool {
	return strings.Count(strings.ReplaceAll(text, `\"`, ""), quote)%2 == 1
}

func (q openQuotes) note(text string, line int) {
	for _, quote := range []string{`"`, "'"} {
		if strings.HasPrefix(strings.TrimSpace(text), quote) && isUnbalanced(text, quote) && q[quote] == 0 {
			q[quote] = line
		}
	}
}

// closedBy returns the number of the line whose quote this one ends with, or 0.
func (q openQuotes) closedBy(line string) int {
	if match := closingQuote().FindStringSubmatch(line); match != nil && isUnbalanced(match[1], match[2]) {
		return q[match[2]]
	}
	return 0
}

// shellDifference names the part of the value that a shell would drop, or returns "" if there is none.
func (e envEntry) shellDifference() string {
	switch {
	case strings.HasPrefix(e.text, `"`) || strings.HasPrefix(e.text, "'"):
		return "has quotes"
	case strings.TrimSpace(e.text) != e.text:
		return "has space at an end"
	case strings.Contains(e.text, " #") || strings.Contains(e.text, "\t#"):
		return "has a comment after it"
	default:
		return ""
	}
}
