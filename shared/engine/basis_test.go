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

func randomValue(r *rand.Rand, depth int) any {
	switch kind := r.IntN(4); {
	case kind == 0 && depth > 0:
		return []any{"first", randomValue(r, depth-1), randomValue(r, depth-1)}
	case kind == 1 && depth > 0:
		return value.MapOf("a", randomValue(r, depth-1), "b", randomValue(r, depth-1), "c", true)
	case kind == 2:
		return value.Int(r.IntN(100))
	default:
		return "<" + strconv.Itoa(r.IntN(100)) + ">"
	}
}

// blurred replaces some parts of a value, or of its texts, with a placeholder.
func blurred(r *rand.Rand, v any) any {
	text, isText := v.(string)
	switch {
	case text == "first" || v == true:
		return v
	case r.IntN(5) == 0:
		return placeholder.Shaped(randomValue(r, 1), unknownText)
	case isText && r.IntN(2) == 0:
		return "<" + unknownText + ">"
	default:
		return value.Rebuild(v, func(inner any) any { return blurred(r, inner) })
	}
}

// altered changes every part that the reviewer knew.
func altered(v, reviewed any) any {
	if placeholder.IsAll(reviewed) {
		return v
	} else if text, isText := v.(string); isText {
		return text + "!"
	}
	if mapping, isMap := v.(*value.Map); isMap {
		mapping = mapping.Clone()
		mapping.Set("c", false)
		return mapping
	}
	return []any{v}
}

func TestAnInputFitsItsPatternUnlessAKnownPartDiffers(t *testing.T) {
	r := rand.New(rand.NewPCG(18, 1))
	for range 3000 {
		input := randomValue(r, 3)
		reviewed := blurred(r, input)
		saved, _ := value.ParseJSON(value.JSON(patternOf(reviewed)))
		if !fits(input, saved) || !fits(reviewed, saved) || fits(altered(input, reviewed), saved) != placeholder.IsAll(reviewed) {
			t.Fatalf("%s, reviewed as %s", value.JSON(input), value.JSON(reviewed))
		}
	}
}

func TestTheKnownPartsOfATextMayNotOverlap(t *testing.T) {
	for text, want := range map[string]bool{"ab-x-b": true, "ab--b": true, "ab-b": false, "ab-x-bc": false, "b--b": false} {
		if fits(text, strings.ReplaceAll("ab-?-?b", "?", unknownText)) != want {
			t.Errorf("%s: want %t", text, want)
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
