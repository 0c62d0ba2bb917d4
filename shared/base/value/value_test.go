package value_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"tenon/shared/base/value"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"[yes, Off, y, tRue, ~, 'no']":                     `[true, false, "y", "tRue", null, "no"]`,
		"[0644, 0o644, 089, 0x1F, 1_000, -0, 1:30, 80:80]": `[420, "0o644", "089", 31, 1000, 0, 90, "80:80"]`,
		"[1e3, 1.0e+3, .5, 1.10, 1:30.5, -.inf, 1.0e+22]":  `["1e3", 1000.0, 0.5, 1.1, 90.5, -Infinity, 1e+22]`,
		`[1e3, NaN, "NaN", 12345678901234567890123]`:       `[1000.0, NaN, "NaN", 12345678901234567890123]`,
		"{1: a, yes: b, ~: c, 0644: d, e: 1, e: 2}":        `{"1": "b", "null": "c", "420": "d", "e": 2}`,
		"a: &a {x: 1, y: 1}\nb: {y: 2, <<: [*a, {x: 3}]}":  `{"a": {"x": 1, "y": 1}, "b": {"x": 1, "y": 2}}`,
		"\xef\xbb\xbf{\"a\": 1e3}":                         `{"a": 1000.0}`,
		"\xff\xfea\x00:\x00 \x00\xe9\x00":                  `{"a": "\u00e9"}`,
		"---\na: |\r\n  b\r\n---\n":                        `{"a": "b\n"}`,
		"{a:, b: [c:, 'd:'], e:}":                          `{"a": null, "b": [{"c": null}, "d:"], "e": null}`,
		`[1NaN, -NaN, Infinity5]`:                          `["1NaN", "-NaN", "Infinity5"]`,
		`[0.0E-000000, -Infinity, Infinity, {"a": NaN}]`:   `[0.0, -Infinity, Infinity, {"a": NaN}]`,
		`{a: "b\/c", d: /e?f=g}`:                           `{"a": "b/c", "d": "/e?f=g"}`,
		"a:\n\t\n- b\n\t# c\n-\td":                         `{"a": ["b", "d"]}`,
		"a: &a [-, [b:]]\nc: {d: -, e: *a}":                `{"a": ["-", [{"b": null}]], "c": {"d": "-", "e": ["-", [{"b": null}]]}}`,
		"a: 'b'# c\nd: |# e\n f":                           `{"a": "b", "d": "f"}`,
		"a:\n    b: {\nc: 1}":                              `{"a": {"b": {"c": 1}}}`,
		"a: |\n  b\n    ":                                  `{"a": "b\n  "}`,
		"[?a, '?b', c]":                                    `[{"a": null}, "?b", "c"]`,
		"- &a:b\n- !!set {1, ~, 1, =}":                     `[":b", [1, null, "="]]`,
		"# nothing":                                        "null",
	} {
		if got, err := value.Parse([]byte(text)); err != nil || string(value.JSON(got)) != want {
			t.Errorf("%q: got %s, %v; want %s", text, value.JSON(got), err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: [\nc: 2\n\td":                     "line ",
		"a: 1\n---\nb: 2":                           "line 2: a second document",
		"a: 1\nb: caf\xe9":                          "line 2: the text is not UTF-8",
		"a: 1\nb: {{ x }}":                          "line 2: a key is a list or a mapping",
		"a: !Ref b":                                 "line 1: unknown tag",
		"a: *hunter2":                               "line 1: an alias has no anchor; quote",
		"a:\u00a01\nb: 2":                           "line 1 has a no-break space",
		"```yaml\na: 1\n```":                        "line 1 is a Markdown fence",
		"{\n// Note.\n\"a\": {\"b\": 1}}":           "line 2: a key seems to run over several lines",
		"{\"a\": \"b\", \n\"c\": \"d\" // Note.\n}": "line 2 has a comment, which JSON",
		"a: 1\nb: {get_attr:[c, d]}":                "line 2 needs a space after a colon",
		"// Note.\n{\"a\": 1}":                      "line 1 has a comment",
		"a: 1\n: 2":                                 "line 2: a key is missing",
		"&a [*a]":                                   "nested more than 100",
		strings.Repeat("[", 200) + strings.Repeat("]", 200): "nested more than 100",
	} {
		if _, err := value.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestAliasesAndMergeKeysCountTowardsTheSizeLimit(t *testing.T) {
	// This uses all but 256 KiB of the limit with few values, so that the rest is quick to use up.
	padding := "text: &text '" + strings.Repeat("x", 256<<10-128) + "'\ncopies: [" + strings.Repeat("*text,", 254) + "]\n"
	if _, err := value.Parse([]byte(padding)); err != nil {
		t.Fatal(err)
	}
	lists, merges := "a: &a [x, x, x, x, x, x, x, x, x]\n", "a: &a {}\n"
	for c := 'b'; c < 'z'; c++ {
		aliases := "[" + strings.Repeat("*"+string(c-1)+",", 9) + "]"
		lists += string(c) + ": &" + string(c) + " " + aliases + "\n"
		merges += string(c) + ": &" + string(c) + " {<<: " + aliases + "}\n"
	}
	for _, bomb := range []string{lists, merges} {
		if _, err := value.Parse([]byte(padding + bomb)); !errors.Is(err, value.ErrLimit) || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%.40q: got %v", bomb, err)
		}
	}
}

func generate(random *rand.Rand, depth int) any {
	words := []string{"", "yes", "1", "1e3", "0o7", "1:30", "~", "a: b", " é😀\x7f", "two\nlines\n", "<<", "=", "\"\\", "NaN"}
	word := func() string { return words[random.IntN(len(words))] }
	switch random.IntN(4 + 2*min(depth, 1)) {
	case 0:
		return []any{nil, true, false}[random.IntN(3)]
	case 1:
		return value.Int(random.IntN(2000) - 1000)
	case 2:
		return value.Float(float64(random.IntN(2000)) / 8)
	case 3:
		return word()
	case 4:
		return []any{generate(random, depth-1), generate(random, depth-1)}
	default:
		return value.MapOf(word(), generate(random, depth-1), word(), generate(random, depth-1))
	}
}

func TestEncodingsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		v := value.MapOf("v", generate(random, 4))
		for _, text := range []string{string(value.JSON(v)), value.YAML(v)} {
			if got, err := value.Parse([]byte(text)); err != nil || !value.Equal(got, v) {
				t.Fatalf("%s read back as %s, %v", text, value.JSON(got), err)
			}
		}
	}
}

func TestEqualAgreesWithSortedEncodingAndDiffering(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		a, b := value.MapOf("x", generate(random, 1), "y", "same"), value.MapOf("y", "same", "x", generate(random, 1))
		onlyA, onlyB := value.Differing(a, b)
		equal, alike := value.Equal(a, b), string(value.JSON(value.Sorted(a))) == string(value.JSON(value.Sorted(b)))
		if equal != alike || equal != value.Equal(onlyA, onlyB) || onlyA.(*value.Map).Has("y") {
			t.Fatalf("%s and %s", value.JSON(a), value.JSON(b))
		}
	}
}
