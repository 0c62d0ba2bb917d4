package value

import (
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"tenon/shared/base/lazy"
)

// These are the number forms of YAML 1.1 that PyYAML accepts.
var (
	integerForm = lazy.Regexp(
		`^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$`)
	floatForm = lazy.Regexp(
		`^(([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*` +
			`|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)
)

func tagOf(node *yaml.Node) string {
	switch {
	case node.Kind != yaml.ScalarNode || node.Style&yaml.TaggedStyle != 0:
		return node.ShortTag()
	case node.Style != 0:
		return "!!str"
	default:
		return plainTag(node.Value)
	}
}

// plainTag gives the type of an unquoted scalar. Dates stay text, as in Heat.
func plainTag(text string) string {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return "!!null"
	case "yes", "Yes", "YES", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF",
		"true", "True", "TRUE", "false", "False", "FALSE":
		return "!!bool"
	case "<<":
		return "!!merge"
	case "=":
		return "!!value"
	}
	switch {
	case !strings.ContainsAny(text[:1], "+-.0123456789"): // Most text needs no regular expression.
		return "!!str"
	case integerForm().MatchString(text):
		return "!!int"
	case floatForm().MatchString(text):
		return "!!float"
	default:
		return "!!str"
	}
}

func scalar(node *yaml.Node) (any, error) {
	var v any
	var ok bool
	tag := tagOf(node)
	switch tag {
	case "!!str", "!!timestamp":
		return node.Value, nil
	case "!!null":
		return nil, nil
	case "!!bool":
		v, ok = Bool(node.Value)
	case "!!int":
		v, ok = yamlInteger(node.Value)
	case "!!float":
		v, ok = yamlFloat(node.Value)
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(node.Value), ""))
		v, ok = string(data), err == nil && utf8.Valid(data)
	default:
		return nil, unknownTag(node)
	}
	if !ok {
		return nil, faultAt(node, "not a valid "+tag+"; quote the value if it is text")
	}
	return v, nil
}

func splitSign(text string) (negative bool, digits string) {
	digits, negative = strings.CutPrefix(strings.ReplaceAll(text, "_", ""), "-")
	return negative, strings.TrimPrefix(digits, "+")
}

// yamlInteger reads an integer. Colons separate digits in base 60, so 1:30 is 90.
func yamlInteger(text string) (Number, bool) {
	negative, digits := splitSign(text)
	if len(digits) > maxDigits {
		return "", false
	}
	base := 0 // With base 0, SetString follows a prefix such as 0x or 0.
	if strings.Contains(digits, ":") {
		base = 10
	}
	total := new(big.Int)
	for part := range strings.SplitSeq(digits, ":") {
		n, ok := new(big.Int).SetString(part, base)
		if !ok {
			return "", false
		}
		total.Mul(total, big.NewInt(60)).Add(total, n)
	}
	if negative {
		total.Neg(total)
	}
	return Number(total.String()), true
}

func yamlFloat(text string) (Number, bool) {
	negative, digits := splitSign(strings.ToLower(text))
	if digits == ".inf" || digits == ".nan" {
		digits = digits[1:]
	}
	total, weight := 0.0, 1.0
	for _, part := range slices.Backward(strings.Split(digits, ":")) {
		n, ok := ParseNumber(part)
		if !ok {
			return "", false
		}
		f, _ := strconv.ParseFloat(string(n), 64) // A number out of range becomes infinite, as in Python.
		total += float64(f * weight)              // The conversion prevents a fused multiply-add, which rounds differently.
		weight *= 60
	}
	if negative {
		total = -total
	}
	return Float(total), true
}
