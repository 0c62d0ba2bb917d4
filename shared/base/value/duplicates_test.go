package value_test

import (
	"fmt"
	"testing"

	"tenon/shared/base/value"
)

func TestDuplicates(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: 2\na: 3\n'a': 4":                    "[{[a] f:1:1 f:3:1} {[a] f:1:1 f:4:1}]",
		"a: [x, {b: 1, b: 2}]\na: {b: 1}":             "[{[a 1 b] f:1:9 f:1:15} {[a] f:1:1 f:2:1}]",
		"{yes: a, true: b}":                           "[{[true] f:1:2 f:1:10}]",
		"a: &a {x: 1, x: 2}\nb: *a\nc: {<<: *a}":      "[{[a x] f:1:8 f:1:14}]",
		"a: {<<: [{x: 1, x: 2}]}":                     "[{[a x] f:1:11 f:1:17}]",
		"a: &a {x: 1}\nb: {<<: *a, <<: {x: 2}, x: 3}": "[]",
		"a: {x: 1}\nb: {x: 1}\nc: [x, x]":             "[]",
		"[NaN, {\"a\": [1, 1],\n \"\\u0061\": {}}]":   "[{[1 a] f:1:8 f:2:2}]",
		"a: 1\na: [": "[]",
	} {
		if got := fmt.Sprint(value.NewSourceMap("f", []byte(text)).Duplicates()); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
