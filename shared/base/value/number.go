package value

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"tenon/shared/base/lazy"
)

// Number is an integer of any size or a float, written as Python's json module writes it.
// Equal numbers have equal text.
type Number string

// Int makes an integer.
func Int(n int) Number { return Number(strconv.Itoa(n)) }

// Float makes a float.
func Float(f float64) Number {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return Number(strconv.FormatFloat(f, 'e', -1, 64))
	case f == math.Trunc(f):
		return Number(strconv.FormatFloat(f, 'f', 1, 64))
	default:
		return Number(strconv.FormatFloat(f, 'f', -1, 64))
	}
}

// Finite tells whether strict JSON can hold the number.
func (n Number) Finite() bool { return n != "NaN" && !strings.HasSuffix(string(n), "Infinity") }

// IsInteger tells whether the number is an integer. A whole float, such as 1.0, is not.
func (n Number) IsInteger() bool { return strings.Trim(string(n), "-0123456789") == "" }

// maxDigits is Python's limit too. Converting an integer takes time quadratic in its length.
const maxDigits = 4300

var decimal = lazy.Regexp(
	`^[-+]?((\d+(_\d+)*\.?(\d+(_\d+)*)?|\.\d+(_\d+)*)([eE][-+]?\d+(_\d+)*)?|(?i:inf|infinity|nan))$`)

// ParseNumber reads text as Python's int does or, if that fails, as its float does.
func ParseNumber(text string) (Number, bool) {
	text = strings.TrimSpace(text)
	if len(text) > maxDigits || !decimal().MatchString(text) {
		return "", false
	}
	if strings.HasSuffix(strings.ToLower(text), "nan") { // Python allows a sign before NaN, but ParseFloat does not.
		return "NaN", true
	}
	text = strings.ReplaceAll(text, "_", "")
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return Number(n.String()), true
	}
	f, err := strconv.ParseFloat(text, 64)
	return Float(f), err == nil || errors.Is(err, strconv.ErrRange)
}
