package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// basisKey is where a plan in a result has its basis. Users keep that, so it has a format version.
const (
	basisKey    = "basis"
	basisFormat = value.Number("1")
)

// Basis is what a plan was made from. It must hold no secret, and nothing that depends on the machine.
type Basis struct {
	// Object tells the object from any other, in any cloud.
	Object string
	// State changes whenever the object does. It is nil if the object does not exist.
	State any
	// Inputs holds each input under a name that users know. A placeholder stands for any value.
	Inputs *value.Map
}

func (b Basis) result() *value.Map {
	return value.MapOf(
		"format", mask.Verbatim{Value: basisFormat}, "object", mask.Verbatim{Value: b.Object},
		"state", mask.Verbatim{Value: digest(b.State)}, "inputs", value.Rebuild(b.Inputs, patternOf),
	)
}

// digest ignores the order of keys. Saved plans depend on this exact encoding.
func digest(v any) string {
	sum := sha256.Sum256(value.JSON(value.Sorted(v)))
	return hex.EncodeToString(sum[:16])
}

// patternOf replaces each part of an input that is known with its digest.
func patternOf(input any) any {
	switch {
	case !placeholder.In(input):
		return digest(input)
	case placeholder.IsAll(input): // Its shape is only the present one.
		return placeholder.Find(input)
	default:
		return value.Rebuild(input, patternOf)
	}
}

// fits tells whether an input is one that a pattern allows for.
func fits(input, pattern any) bool {
	switch pattern := pattern.(type) {
	case []any:
		list, isList := input.([]any)
		return isList && slices.EqualFunc(list, pattern, fits)
	case *value.Map:
		mapping, isMap := input.(*value.Map)
		return isMap && len(misfits(mapping, pattern)) == 0
	case string:
		if !placeholder.In(pattern) {
			return digest(input) == pattern
		}
		text, isText := input.(string)
		return placeholder.IsAll(pattern) || isText && holdsInOrder(text, placeholder.KnownParts(pattern))
	default:
		return false
	}
}

// misfits lists the keys whose inputs do not fit. Null is the same as left out.
func misfits(inputs, patterns *value.Map) []string {
	return slices.DeleteFunc(value.Distinct(slices.Concat(inputs.Keys(), patterns.Keys())), func(key string) bool {
		return fits(inputs.Get(key), patterns.Get(key))
	})
}

// holdsInOrder tells whether a text starts with the first of two or more parts, ends with the last, and has the others between.
func holdsInOrder(text string, parts []string) bool {
	text, holds := strings.CutPrefix(text, parts[0])
	for i := 1; holds && i < len(parts)-1; i++ {
		_, text, holds = strings.Cut(text, parts[i])
	}
	return holds && strings.HasSuffix(text, parts[len(parts)-1])
}

// fingerprint is a plan's id. It has three parts, so that a task can say which of them moved.
type fingerprint struct{ object, inputs, steps string }

// Only the inputs are in the hands of whoever proposes a change, so the other parts can be short.
const shortDigest = 12

var fingerprintText = regexp.MustCompile(`^([0-9a-f]{12})-([0-9a-f]{32})-([0-9a-f]{12})$`)

func newFingerprint(object, inputs, steps any) fingerprint {
	return fingerprint{digest(object)[:shortDigest], digest(inputs), digest(steps)[:shortDigest]}
}

func fingerprintOf(basis Basis, impact Impact) fingerprint {
	steps := []string{impact.Action.String()}
	for _, step := range impact.Steps {
		steps = append(steps, digest([]any{step.Name, step.Possible.String(), step.Disrupts}))
	}
	return newFingerprint([]any{basis.Object, basis.State}, value.Rebuild(basis.Inputs, patternOf), value.ListOf(value.Distinct(steps)))
}

// jointFingerprint is that of several plans, by their parts' names.
func jointFingerprint(all map[string]fingerprint) fingerprint {
	objects, inputs, steps := value.MapOf(), value.MapOf(), value.MapOf()
	for name, f := range all {
		objects.Set(name, f.object)
		inputs.Set(name, f.inputs)
		steps.Set(name, f.steps)
	}
	return newFingerprint(objects, inputs, steps)
}

func (f fingerprint) String() string { return f.object + "-" + f.inputs + "-" + f.steps }
