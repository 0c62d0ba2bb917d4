package expression

import (
	"math/big"

	"tenon/shared/base/value"
)

// Truth is an answer that may be uncertain. min is its "and", and max its "or".
type Truth int

// The answers.
const (
	No Truth = iota
	Maybe
	Yes
)

// TruthOf returns a condition's value as a Truth.
func TruthOf(condition any) Truth {
	switch condition {
	case true:
		return Yes
	case false:
		return No
	default:
		return Maybe
	}
}

// Not returns the opposite answer.
func (t Truth) Not() Truth { return Yes - t }

// Differs compares two values as Python does, for which 1, 1.0 and true are equal.
func Differs(a, b any) Truth {
	unknownA, _ := a.(*Unknown)
	unknownB, _ := b.(*Unknown)
	switch {
	case unknownA != nil && unknownB != nil && unknownA.Key == unknownB.Key:
		return No
	case unknownA != nil && unknownA.IsNew, unknownB != nil && unknownB.IsNew:
		return Yes
	case unknownA != nil || unknownB != nil:
		return Maybe
	}
	switch a := a.(type) {
	case *value.Map:
		return mappingsDiffer(a, b)
	case []any:
		return listsDiffer(a, b)
	}
	if a == b {
		return No
	}
	if isInteger(a) && isInteger(b) { // Equal integers have equal text.
		return Yes
	}
	numberA, numberB := asNumber(a), asNumber(b)
	return TruthOf(numberA == nil || numberB == nil || numberA.Cmp(numberB) != 0)
}

func mappingsDiffer(a *value.Map, other any) (differ Truth) {
	b, isMap := other.(*value.Map)
	if !isMap || a.Len() != b.Len() {
		return Yes
	}
	if a == b {
		return No
	}
	for key, inner := range a.All() {
		if !b.Has(key) {
			return Yes
		}
		differ = max(differ, Differs(inner, b.Get(key)))
	}
	return differ
}

func listsDiffer(a []any, other any) (differ Truth) {
	b, isList := other.([]any)
	if !isList || len(a) != len(b) {
		return Yes
	}
	for i := range a {
		differ = max(differ, Differs(a[i], b[i]))
	}
	return differ
}

func isInteger(v any) bool {
	number, isNumber := v.(value.Number)
	return isNumber && number.IsInteger()
}

func isFloat(v any) bool { return is[value.Number](v) && !isInteger(v) }

// asNumber returns the exact value of a finite number or a boolean, or nil.
func asNumber(v any) *big.Rat {
	if truth, isBool := v.(bool); isBool {
		return big.NewRat(int64(TruthOf(truth)/Yes), 1)
	}
	number, isNumber := v.(value.Number)
	if !isNumber {
		return nil
	}
	exact, _ := new(big.Rat).SetString(string(number))
	if exact != nil && !number.IsInteger() {
		nearest, _ := exact.Float64()
		return exact.SetFloat64(nearest)
	}
	return exact
}

// IsTruthy is Python's bool.
func IsTruthy(v any) bool {
	switch v := v.(type) {
	case *value.Map:
		return v.Len() > 0
	case []any:
		return len(v) > 0
	default:
		return v != nil && v != "" && Differs(v, false) == Yes
	}
}
