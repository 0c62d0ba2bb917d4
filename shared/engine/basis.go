package engine

import (
	"crypto/sha256"
	"encoding/hex"

	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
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
		"state", mask.Verbatim{Value: digest(b.State)}, "inputs", mask.Verbatim{Value: value.Rebuild(b.Inputs, patternOf)},
	)
}

// digest ignores the order of keys. Saved plans depend on this exact encoding.
func digest(v any) string { return digestOfBytes(value.JSON(value.Sorted(v))) }

func digestOfBytes(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// fingerprint is a plan's id. It has three parts, so that a task can say which of them has changed.
type fingerprint struct{ object, inputs, steps string }

// The inputs' part is long, since whoever proposes a change could search for two inputs with one digest.
const shortDigest = 12

var fingerprintText = lazy.Regexp(`^([0-9a-f]{12})-([0-9a-f]{32})-([0-9a-f]{12})$`)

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
