// Package expression evaluates the intrinsic functions and conditions of Heat's templates.
//
// A result is the value that Heat would give, or an Unknown, or a list or mapping with Unknowns in
// it. Whatever this package cannot reproduce exactly is an Unknown. So are most calls that Heat would
// refuse, but this package does not validate a template.
package expression

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"sync"

	"tenon/shared/base/value"
)

// Drift says whether a value can change between two updates while the stack's inputs stay the same.
type Drift int

// The kinds of drift, in rising order.
const (
	// Fixed values cannot.
	Fixed Drift = iota
	// Cached values are read from a service, and kept by Heat for a time.
	Cached
	// Live values are read from a service for every update.
	Live
)

// Unknown stands for a value that only Heat can know.
type Unknown struct {
	// Key identifies the value: two Unknowns with one key are equal.
	Key string
	// Why names what Tenon cannot evaluate or see. It is "" for what only the update itself will decide.
	Why string
	// IsText says that the value is a string. IsNew says that it is also unlike any that exists, as a
	// new resource's id is.
	IsText, IsNew bool
	// IsPublic says that no secret can be in the value.
	IsPublic bool
	Drift    Drift
	// Read asks the cloud for the value as it is now, and may give another Unknown. It may be nil.
	Read func() any

	// mayBeOmitted marks an `if` that has no third argument.
	mayBeOmitted bool
}

// Apply calls a function whose arguments may hold Unknowns. If they do, or if the function does not
// take them, the result is an Unknown that is equal to any other from the same name and arguments.
func (b *Budget) Apply(name string, arguments any, function func(any) (any, bool)) any {
	unknowns := unknownsIn(b.reuse(arguments))
	if unknowns == nil && isFinite(arguments) {
		if result, ok := function(arguments); ok {
			return result
		}
	}
	if unknowns == nil {
		return b.derive(name, arguments, nil)
	}
	return b.derive(name, arguments, func(now any) any {
		if IsKnown(now) {
			return b.Apply(name, now, function)
		}
		return b.derive(name, now, nil)
	})
}

// derive returns the Unknown that results from some values in a way that name identifies. again works
// the result out anew from what the cloud says of those values, and may be nil.
func (b *Budget) derive(name string, from any, again func(now any) any) *Unknown {
	b.Spend(MappingCost)
	digest := sha256.New()
	b.writeTo(digest, []any{name, from})
	derived := &Unknown{Key: string(digest.Sum(nil)), Why: name, IsPublic: IsPublic(from), Drift: DriftOf(from)}
	if !IsKnown(from) {
		derived.Why = WhyUnknown(from)
	}
	if again != nil {
		derived.Read = sync.OnceValue(func() any { return again(b.Read(from)) })
	}
	return derived
}

// writeTo keeps the order of keys, since some functions depend on it.
func (b *Budget) writeTo(digest hash.Hash, v any) {
	b.Spend(ValueCost)
	switch v := v.(type) {
	case *Unknown:
		fmt.Fprintf(digest, "?%d:%s", len(v.Key), v.Key)
	case *value.Map:
		fmt.Fprintf(digest, "{%d:", v.Len())
		for key, inner := range v.All() {
			b.writeTo(digest, key)
			b.writeTo(digest, inner)
		}
	case []any:
		fmt.Fprintf(digest, "[%d:", len(v))
		for _, inner := range v {
			b.writeTo(digest, inner)
		}
	default:
		text := fmt.Sprint(v)
		b.Spend(len(text))
		fmt.Fprintf(digest, "%T%d:%s", v, len(text), text)
	}
}

// Read replaces each Unknown in v with what the cloud says that it is now, as far as that can be asked.
func (b *Budget) Read(v any) any {
	b.enter()
	defer b.leave()
	if unknown, isUnknown := v.(*Unknown); isUnknown && unknown.Read != nil {
		return b.reuse(unknown.Read())
	}
	return b.Rebuild(v, b.Read)
}

// Walk calls visit with v, and with every value within it.
func Walk(v any, visit func(any)) {
	visit(v)
	switch v := v.(type) {
	case *value.Map:
		for _, inner := range v.All() {
			Walk(inner, visit)
		}
	case []any:
		for _, inner := range v {
			Walk(inner, visit)
		}
	}
}

// unknownsIn lists the Unknowns in v.
func unknownsIn(v any) (found []*Unknown) {
	Walk(v, func(part any) {
		if unknown, isUnknown := part.(*Unknown); isUnknown {
			found = append(found, unknown)
		}
	})
	return found
}

// IsKnown tells whether v is plain data.
func IsKnown(v any) bool { return unknownsIn(v) == nil }

// IsPublic tells whether none of the Unknowns in v can hold a secret.
func IsPublic(v any) bool {
	return !slices.ContainsFunc(unknownsIn(v), func(unknown *Unknown) bool { return !unknown.IsPublic })
}

// isFinite tells whether v is free of infinity and NaN, which Python writes and compares in ways of their own.
func isFinite(v any) bool {
	finite := true
	Walk(v, func(part any) {
		number, _ := part.(value.Number)
		finite = finite && number.Finite()
	})
	return finite
}

// WhyUnknown returns the first Why in v, or "".
func WhyUnknown(v any) (why string) {
	for _, unknown := range unknownsIn(v) {
		why = cmp.Or(why, unknown.Why)
	}
	return why
}

// DriftOf returns the highest drift of the Unknowns in v.
func DriftOf(v any) (drift Drift) {
	for _, unknown := range unknownsIn(v) {
		drift = max(drift, unknown.Drift)
	}
	return drift
}
