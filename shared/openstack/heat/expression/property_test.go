package expression_test

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

// grammar lists the ways to write each kind of value, of which the first two hold no other.
// The inputs t, l and m are a text, a list and a mapping.
var grammar = map[string][]string{
	"TEXT": {
		"{get_param: [in, t]}", "a", "''", "{list_join: [TEXT, LIST]}", "{str_replace: {template: TEXT, params: MAP}}",
		"{str_split: [a, TEXT, 0]}", "{digest: [md5, TEXT]}", "{make_url: {host: h, path: TEXT}}", "{if: [TRUTH, TEXT, TEXT]}",
	},
	"LIST": {
		"{get_param: [in, l]}", "[]", "[TEXT, TEXT]", "[ANY, {if: [TRUTH, ANY]}]", "{list_concat: [LIST, LIST]}", "{filter: [LIST, LIST]}",
		"{list_concat_unique: [LIST]}", "{repeat: {for_each: {a: LIST}, template: ANY}}", "{if: [TRUTH, LIST]}",
	},
	"MAP": {
		"{get_param: [in, m]}", "{}", "{a: ANY, b: ANY}", "{b: {if: [TRUTH, ANY]}}", "{map_merge: [MAP, MAP]}", "{map_replace: [MAP, {values: MAP}]}",
	},
	"TRUTH": {
		"{equals: [{get_param: [in, t]}, a]}", "false", "{not: TRUTH}", "{and: [TRUTH, TRUTH]}", "{or: [TRUTH, TRUTH]}",
		"{contains: [a, {get_param: [in, l]}]}", "{equals: [[{get_param: [in, l]}, 1], [{get_param: [in, m]}, 1]]}",
	},
	"ANY": {"1", "null", "1.0", "TEXT", "LIST", "MAP", "{get_param: [in, m, TEXT]}", "{get_param: [in, TEXT, 0]}", "{contains: [ANY, LIST]}"},
}

var (
	kinds  = regexp.MustCompile("TEXT|LIST|MAP|TRUTH|ANY")
	inputs = map[string][]any{
		"t": {"a", "l", "bab"},
		"l": {parse("[a, b]"), parse("[]"), parse("[b, b]")},
		"m": {parse("{a: b, b: 1}"), parse("{b: 1, a: b}"), parse("{}")},
	}
)

func generate(random *rand.Rand, written string, depth int) string {
	return kinds.ReplaceAllStringFunc(written, func(kind string) string {
		ways := grammar[kind]
		if depth == 0 {
			ways = ways[:2]
		}
		return generate(random, ways[random.IntN(len(ways))], depth-1)
	})
}

// world is one choice of inputs, both as they are and with some of them hidden behind Unknowns.
type world struct{ whole, hidden *value.Map }

func newWorld(random *rand.Rand) world {
	w := world{value.MapOf(), value.MapOf()}
	for _, name := range []string{"t", "l", "m"} {
		v := inputs[name][random.IntN(len(inputs[name]))]
		w.whole.Set(name, v)
		if random.IntN(2) == 0 {
			w.hidden.Set(name, v)
		} else {
			w.hidden.Set(name, &expression.Unknown{Key: string(value.JSON(v)), Read: func() any { return v }})
		}
	}
	return w
}

var templateOfInputs = scopeOf("parameters: {in: {type: json}}").Template

func evaluateWith(in *value.Map, v any) any {
	s := expression.Scope{Budget: new(expression.Budget), Template: templateOfInputs, Given: value.MapOf("in", in)}
	return s.Evaluate(v)
}

// forAll calls holds with seeded expressions. It tells whether a case put the property to the test, as a
// tenth of them must.
func forAll(t *testing.T, holds func(t *testing.T, v any, one, other world) (counts bool)) {
	const cases = 1000
	random, counted := rand.New(rand.NewPCG(1, 2)), 0
	for range cases {
		written, one, other := generate(random, "ANY", 4), newWorld(random), newWorld(random)
		if holds(t, parse(written), one, other) {
			counted++
		}
		if t.Failed() {
			t.Fatalf("for %s with %s and %s", written, value.JSON(one.whole), value.JSON(other.whole))
		}
	}
	if counted < cases/10 {
		t.Errorf("only %d cases counted", counted)
	}
}

func TestDiffersIsReflexiveAndSymmetric(t *testing.T) {
	forAll(t, func(t *testing.T, v any, one, other world) bool {
		a, b := evaluateWith(one.hidden, v), evaluateWith(other.hidden, v)
		if expression.Differs(a, evaluateWith(one.hidden, v)) != expression.No {
			t.Error("a value differs from itself")
		}
		if expression.Differs(a, b) != expression.Differs(b, a) {
			t.Error("the order matters")
		}
		return expression.Differs(a, b) != expression.No
	})
}

func TestHidingAnInputNeverGivesAnotherValue(t *testing.T) {
	forAll(t, func(t *testing.T, v any, w, _ world) bool {
		whole, hidden := evaluateWith(w.whole, v), evaluateWith(w.hidden, v)
		for _, got := range []any{hidden, new(expression.Budget).Read(hidden)} {
			if expression.Differs(got, whole) == expression.Yes || expression.IsKnown([]any{got, whole}) && !value.Equal(got, whole) {
				t.Error("the value is another")
			}
		}
		return expression.IsKnown(whole) && !expression.IsKnown(hidden)
	})
}

func TestWhatIsCertainOfUnknownsIsTrueOfTheirValues(t *testing.T) {
	forAll(t, func(t *testing.T, v any, one, other world) bool {
		hidden := evaluateWith(one.hidden, v)
		claim := expression.Differs(hidden, evaluateWith(other.hidden, v))
		if claim != expression.Maybe && expression.Differs(evaluateWith(one.whole, v), evaluateWith(other.whole, v)) == claim.Not() {
			t.Errorf("Differs wrongly gave %v", claim)
		}
		return !expression.IsKnown(hidden)
	})
}

func TestEvaluatingAltersNoInput(t *testing.T) {
	forAll(t, func(t *testing.T, v any, w, _ world) bool {
		before := string(value.JSON([]any{v, w.whole}))
		if evaluateWith(w.whole, v); string(value.JSON([]any{v, w.whole})) != before {
			t.Error("an input was altered")
		}
		return true
	})
}
