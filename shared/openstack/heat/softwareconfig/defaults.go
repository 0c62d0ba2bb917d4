package softwareconfig

import (
	"strings"

	"tenon/shared/base/value"
)

// DefaultOf returns the value of a declared input that is given none. Without a default,
// that is its type's empty value: only an input that is not declared at all is null.
func DefaultOf(input *value.Map) any {
	kind := input.Text("type")
	if input.Get("default") == nil {
		empty := value.MapOf("String", "", "Number", value.Int(0), "Boolean", false, "Json", value.MapOf(), "CommaDelimitedList", []any{})
		return empty.Get(kind)
	}
	defaultValue, _ := convert(kind, input.Get("default")) // Heat refuses the deployment if it does not suit.
	return defaultValue
}

// convert converts an input's default as Heat does, or says that Heat would refuse it.
func convert(kind string, v any) (any, bool) {
	text, isText := v.(string)
	_, isList := v.([]any)
	switch _, isMap := v.(*value.Map); {
	case isText && text == "":
		return v, true
	case kind == "String":
		text, isScalar := value.ScalarText(v)
		number, isNumber := v.(value.Number)
		return text, isScalar && (!isNumber || number.IsInteger())
	case kind == "Number":
		text, _ := value.ScalarText(v)
		return value.ParseNumber(text)
	case kind == "Boolean":
		return value.Bool(v)
	case kind == "Json" && isList:
		return string(value.JSON(v)), true
	case kind == "Json":
		return v, isText || isMap
	case isText:
		return value.ListOf(strings.Split(text, ",")), true
	default:
		return v, isList
	}
}
