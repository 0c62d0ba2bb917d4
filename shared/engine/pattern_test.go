package engine

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

var unknownText = placeholder.Text("net", "id")

// randomInput returns an input, what a reviewer knew of it, and the same with one known part altered, or nil if none was known.
func randomInput(r *rand.Rand, depth int) (input, reviewed, altered any) {
	number := strconv.Itoa(r.IntN(100))
	switch kind := r.IntN(6); {
	case kind == 0:
		return []any{number, true}, unknownText, nil
	case kind == 1:
		return "<" + number + "|é|>", "<" + unknownText + "|é" + unknownText + ">", []any{number + "|é|>", "<" + number + "|e|>", "<|é"}[r.IntN(3)]
	case kind == 2 || depth == 0:
		return number, number, value.Number(number)
	case kind == 3:
		input, reviewed, _ = randomInput(r, depth-1)
		return value.MapOf("a", input), value.MapOf("a", reviewed), value.MapOf("a", input, "added", true)
	default:
		input, reviewed, altered = randomInput(r, depth-1)
		if altered == nil {
			return []any{input, number}, []any{reviewed, number}, []any{input, number, number}
		}
		return []any{input}, []any{reviewed}, []any{altered}
	}
}

func TestAnInputFitsItsPatternUnlessAKnownPartDiffers(t *testing.T) {
	r := rand.New(rand.NewPCG(18, 1))
	for range 3000 {
		input, reviewed, altered := randomInput(r, 3)
		text := value.JSON(patternOf(reviewed))
		saved, _ := value.ParseJSON(text)
		if !fits(input, saved) || !fits(reviewed, saved) || altered != nil && fits(altered, saved) || strings.Contains(string(text), "|") {
			t.Fatalf("%s, reviewed as %s, saved as %s", value.JSON(input), value.JSON(reviewed), text)
		}
	}
}

func TestTheKnownPartsOfATextMayNotOverlap(t *testing.T) {
	for text, want := range map[string]bool{"ab-x-b": true, "ab--b": true, "ab-b": false, "ab-x-bc": false, "xab--b": false} {
		if fits(text, patternOf(strings.ReplaceAll("ab-?-?b", "?", unknownText))) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

func TestAnUnknownListMayHaveAnyLength(t *testing.T) {
	for _, present := range []any{[]any{}, []any{"a", "b"}, value.MapOf()} {
		if pattern := patternOf(placeholder.Shaped(present, unknownText)); !fits([]any{"x"}, pattern) {
			t.Errorf("%s gives %s", value.JSON(present), value.JSON(pattern))
		}
	}
}

func TestStepsMustBeAmongThoseReviewed(t *testing.T) {
	reviewed := valuetest.Map(`steps: [{name: port, possible: [none, update]}, {name: server, possible: [update], disrupts: true},
		{name: "pool/*", possible: [none, add]}, {name: disk, possible: [delete]}, {name: disk, possible: [add]}]`).Maps("steps")
	valuetest.Equal(t, unreviewed([]Step{
		{Name: "port", Possible: Update},
		{Name: "server", Possible: None | Update, Disrupts: true},
		{Name: "pool/3/server", Possible: Add},
		{Name: "disk", Possible: Retain | Add},
		{Name: "port", Possible: Update, Disrupts: true},
		{Name: "server", Possible: Update | Replace},
		{Name: "pool/0", Possible: Delete},
		{Name: "pool2/0", Possible: Add},
		{Name: Any, Possible: None | Add},
	}, reviewed), "[disrupt port, replace server, delete pool/0, add pool2/0, 'add *']")
}
