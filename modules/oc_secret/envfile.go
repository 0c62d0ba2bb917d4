package ocsecret

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"tenon/shared/base/value"
	"tenon/shared/kubernetes/dataobject"
)

type envEntry struct {
	line      int
	key, text string
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	export   = regexp.MustCompile(`^export[ \t]+`)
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
	number := 0
	for line := range strings.SplitSeq(lineEnds.Replace(string(text)), "\n") {
		number++
		if line = strings.TrimLeftFunc(line, unicode.IsSpace); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		key, text, assigns := strings.Cut(export.ReplaceAllString(line, ""), "=")
		if !assigns || !dataobject.IsValidKey(key) {
			return nil, fmt.Errorf("line %d is not KEY=VALUE, with no space before the = and the value on one line", number)
		}
		entries = append(entries, envEntry{number, key, text})
	}
	return entries, nil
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
