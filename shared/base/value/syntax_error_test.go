package value_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/value"
)

func TestAnErrorIsAtItsFaultAndShowsNoValue(t *testing.T) {
	for text, want := range map[string]string{
		"a:\n  b:\n    c: 1\n   hunter2: 2\n":           "4:4 did not find expected key",
		"a:\n  - b\n  hunter2: 1\n":                     "3:3 did not find expected '-'",
		"a: 1\nhunter2\n\n\nb: 2\n":                     "2:1 could not find expected ':'",
		"a: 1\nb: 'hunter2\n\nc: 2\n":                   "2:4 found unexpected end of stream",
		"a: 1\nb: [hunter2,\n  c\n":                     "2:4 did not find expected ',' or ']'",
		"a: {b: hunter2\nc: 1\n":                        "2:2 did not find expected ',' or '}' (while parsing a flow mapping that starts on line 1)",
		"a: b: hunter2":                                 "1:5 mapping values are not allowed",
		"a:\n\tb: hunter2":                              "2:1 found character that cannot start any token (indent with spaces",
		"a: 1 # *hunter2\nb: *hunter2":                  "2:4 an alias has no anchor",
		"a: !hunter2^":                                  "1:12 a tag has a character that is not allowed",
		"a: !hunter2 b":                                 "1:4 unknown tag",
		"a: !!int hunter2":                              "1:4 not a valid !!int",
		"a: {<<: hunter2}":                              "1:5 << takes a mapping",
		"a: é\nb: é\x01hunter2":                         "2:5 control characters are not allowed",
		"a: 1\r\nb: 2\rc: é\xe9hunter2":                 "3:5 the text is not UTF-8",
		"a: 'x\u2028y'\nb: \"\\qhunter2\"":              "2:5 found unknown escape character",
		"%YAML 1.2\n---\na: hunter2":                    "1:1 only YAML 1.1 is read",
		"a: {b: 1,\n\ufeffhunter2: 2}":                  "2:1 a byte order mark starts the line",
		"a: {b: ?hunter2}":                              "1:8 quote a value that starts with ?",
		"a: [b?]\nc: |+\n  hunter2\n ":                  "2:4 this block of text ends in a line of white space",
		"a: &hunter2.x":                                 "1:4 an anchor's name takes only",
		"a: !!map [hunter2]":                            "1:4 unknown tag, misplaced tag",
		"a: !!seq {b: hunter2}":                         "1:4 unknown tag, misplaced tag",
		"a: !!omap [hunter2]":                           "1:4 unknown tag, misplaced tag",
		"a: 1\n---\nb: hunter2":                         "2:1 a second document",
		"[NaN,\n " + strings.Repeat("1", 4301) + ", 2]": "2:2 a number has more than 4300 digits",
	} {
		_, err := value.Parse([]byte(text))
		fault, isFault := errors.AsType[*value.SyntaxError](err)
		if !isFault {
			t.Errorf("%.50q: got %v", text, err)
			continue
		}
		got := fmt.Sprintf("%d:%d %s", fault.Line, fault.Column, fault.Problem)
		if !strings.HasPrefix(got, want) || strings.Contains(got, "hunter2") || err.Error() != fmt.Sprintf("line %d: %s", fault.Line, fault.Problem) {
			t.Errorf("%.50q: got %s, want %s", text, got, want)
		}
	}
}
