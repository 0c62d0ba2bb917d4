package value_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tenon/shared/base/value"
)

func TestPlaces(t *testing.T) {
	const anchors = "a: &a {x: 1, y: 2}\nb:\n  <<: [*a, {x: 3, z: 4}]\n  y: 5\nc: *a\nd: [*a]"
	for _, c := range []struct{ text, path, want string }{
		{"# note\na: 1", "", "f:2:1 f:2:1"},
		{"a:\n  - - x\n    - [y, z]", "a 0 1 1", "f:3:11 f:3:11"},
		{"é😀: {ü: 'x'}", "é😀 ü", "f:1:6 f:1:9"},
		{"a: 1\na: |\n  last", "a", "f:2:1 f:2:4"},
		{"a:\nb: 1", "a", "f:1:1 f:1:3"},
		{"{yes: a, 0x10: b}", "16", "f:1:10 f:1:16"},
		{"{yes: a, 1: b}", "true", "f:1:10 f:1:13"},
		{"{a:, b: [c:]}", "a", "f:1:2 f:1:4"},
		{"{a:, b: [c:]}", "b 0 c", "f:1:10 f:1:11"},
		{"---\n---\na: !!str 1\n---\n", "a", "f:3:1 f:3:4"},
		{"a: 'x\u2028y\u0085z'\nb: 1", "b", "f:2:1 f:2:4"},
		{"a: 1\rb: 2", "b", "f:2:1 f:2:4"},
		{"!!set {a, a, b}", "1", "f:1:14 f:1:14"},
		{"!!omap [a: 1, b: 2]", "1 1", "f:1:18 f:1:18"},
		{anchors, "b x", "f:1:8 f:1:11"},
		{anchors, "b y", "f:4:3 f:4:6"},
		{anchors, "b z", "f:3:19 f:3:22"},
		{anchors, "c", "f:5:1 f:1:4"},
		{anchors, "c y", "f:1:14 f:1:17"},
		{anchors, "d 0", "f:6:5 f:1:4"},
		{"\n\t{\"a\": 1, \"\\u0061\" : [NaN, -Infinity, 2]}", "a 2", "f:2:39 f:2:39"},
		{"a: {b: 1}", "a c d", "nearest f:1:1 f:1:4"},
		{"a: [1]", "a 1", "nearest f:1:1 f:1:4"},
		{"a: [", "a", "nearest  "},
		{"", "", "nearest  "},
	} {
		place, found := value.NewSourceMap("f", []byte(c.text)).Place(strings.Fields(c.path)...)
		got := fmt.Sprint(place.Key, " ", place.Value)
		if !found {
			got = "nearest " + got
		}
		if got != c.want {
			t.Errorf("%q at %q: got %q, want %q", c.text, c.path, got, c.want)
		}
	}
}

// walk visits v and every value in it.
func walk(v any, path []string, visit func(path []string, v any)) {
	visit(path, v)
	list, _ := v.([]any)
	for i, item := range list {
		walk(item, append(slices.Clip(path), strconv.Itoa(i)), visit)
	}
	mapping, _ := v.(*value.Map)
	for key, inner := range mapping.All() {
		walk(inner, append(slices.Clip(path), key), visit)
	}
}

// writer writes a random document in which each scalar is a word that is written only once. So text
// that starts with a word is the one place of that word.
type writer struct {
	*rand.Rand
	json    bool
	words   int
	anchors []string
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) word() string {
	w.words++
	quote := w.pick(`"`, `'`, "")
	if w.json {
		quote = `"`
	}
	return fmt.Sprint(quote, w.pick("w", "é", "日本", "😀"), w.words, "_", quote)
}

// flow writes a value with brackets. Any further lines start with indent.
func (w *writer) flow(depth int, indent string) string {
	kind := w.IntN(4)
	if kind == 0 && len(w.anchors) > 0 {
		return "*" + w.pick(w.anchors...)
	} else if kind < 2 || depth <= 0 {
		return w.word()
	}
	var entries []string
	for range w.IntN(4) {
		entry := w.pick("", " ", "\t", "\n "+indent)
		if kind == 2 {
			entry += w.word() + w.pick(": ", " :  ")
		}
		entries = append(entries, entry+w.flow(depth-1, indent))
	}
	if kind == 2 {
		return "{" + strings.Join(entries, ",") + "}"
	}
	return "[" + strings.Join(entries, ",") + "]"
}

// block writes what follows a key's colon or an item's dash.
func (w *writer) block(depth int, indent string) (text string) {
	kind := w.IntN(4)
	if kind == 0 || depth <= 0 {
		return " " + w.flow(depth, indent) + w.pick("\n", "\n\n", " # é\n")
	}
	inner := indent + w.pick(" ", "  ", "    ")
	if kind == 1 {
		for range 1 + w.IntN(3) {
			text += inner + "-" + w.block(depth-1, inner+" ")
		}
		return "\n" + text
	}
	if len(w.anchors) > 0 && w.IntN(3) == 0 {
		text = inner + "<<: *" + w.pick(w.anchors...) + "\n"
	}
	for range 1 + w.IntN(3) {
		text += inner + w.word() + ":" + w.block(depth-1, inner)
	}
	if kind == 2 {
		return "\n" + text
	}
	anchor := fmt.Sprint("a", len(w.anchors))
	w.anchors = append(w.anchors, anchor)
	return " &" + anchor + "\n" + text
}

// startsWith tells whether text starts as v is written.
func startsWith(text string, v any) bool {
	switch v := v.(type) {
	case []any:
		return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "-")
	case *value.Map:
		return strings.IndexAny(text, "{&<") == 0 || v.Len() > 0 && startsWith(text, v.Keys()[0])
	default:
		return strings.HasPrefix(text, v.(string)) || strings.IndexAny(text, `"'`) == 0 && strings.HasPrefix(text[1:], v.(string))
	}
}

func TestTheTextAtEachPositionIsThatKeyOrValue(t *testing.T) {
	for seed := range uint64(100) {
		w := writer{Rand: rand.New(rand.NewPCG(seed, 0)), json: seed%2 == 0}
		var text string
		if w.json {
			text = " [" + w.flow(4, "") + ",\n" + w.flow(4, "") + "]"
		} else {
			text = w.word() + ":" + w.block(3, "") + w.word() + ":" + w.block(3, "")
		}
		document, err := value.Parse([]byte(text))
		if err != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, err, text)
		}
		lines := strings.Split(text, "\n")
		textAt := func(p value.Position) string { return string([]rune(lines[p.Line-1])[p.Column-1:]) }
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		clean := value.NewSourceMap("f", []byte(text))
		others := []*value.SourceMap{value.NewSourceMap("f", []byte("\ufeff"+crlf)), value.NewSourceMap("f", []byte(utf16))}

		walk(document, nil, func(path []string, v any) {
			place, found := clean.Place(path...)
			if !found || !startsWith(textAt(place.Value), v) {
				t.Fatalf("seed %d: the value at %v is not at %s in\n%s", seed, path, place.Value, text)
			}
			keyFits := place.Key == place.Value || strings.HasPrefix(textAt(place.Key), "*")
			if len(path) > 0 && strings.HasSuffix(path[len(path)-1], "_") {
				keyFits = startsWith(textAt(place.Key), path[len(path)-1])
			}
			if !keyFits {
				t.Fatalf("seed %d: the key at %v is not at %s in\n%s", seed, path, place.Key, text)
			}
			for _, other := range others {
				if got, _ := other.Place(path...); got != place {
					t.Fatalf("seed %d: with a byte order mark and CRLF, %v moves from %v to %v", seed, path, place, got)
				}
			}
		})
	}
}

func FuzzEveryValueHasAPlace(f *testing.F) {
	for _, seed := range []string{
		`{"a": [NaN, {}], "a": [[1]]}`, "a: &a {b: 1}\nc: {<<: *a}", "!!omap [a: 1]", "!!set {a}", "{a:, b: [c:]}", "? a", "- \u2028- a",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sourceMap := value.NewSourceMap("f", data)
		document, err := value.Parse(data)
		if _, found := sourceMap.Place(); err != nil && found {
			t.Errorf("it has a place, although %v", err)
		}
		if err != nil || document == nil {
			return
		}
		walk(document, nil, func(path []string, _ any) {
			if place, found := sourceMap.Place(path...); !found || min(place.Key.Column, place.Value.Column) < 1 {
				t.Errorf("%q: got %v, %v", path, place, found)
			}
		})
	})
}
