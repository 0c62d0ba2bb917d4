package value

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// ErrNotJSON is ParseJSON's answer to text in another language.
var ErrNotJSON = errors.New("not valid JSON")

var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|Infinity|NaN`)

// nanStandIn is a number that no encoder writes.
const nanStandIn = "0.0E-000000"

// ParseJSON reads JSON as Python does, which includes a bare NaN or Infinity.
func ParseJSON(data []byte) (any, error) {
	if !json.Valid(data) {
		if data = stringOrNonFinite.ReplaceAllFunc(data, asStrictJSON); !json.Valid(data) {
			return nil, ErrNotJSON
		}
	}
	return fromJSON(gjson.ParseBytes(data), 0)
}

func asStrictJSON(token []byte) []byte {
	switch string(token) {
	case "NaN":
		return []byte(nanStandIn)
	case "Infinity":
		return []byte("1e999")
	default:
		return token
	}
}

func fromJSON(node gjson.Result, depth int) (any, error) {
	switch {
	case depth > MaxDepth:
		return nil, errTooDeep
	case node.Raw == nanStandIn:
		return Number("NaN"), nil
	case node.Type == gjson.Number:
		if n, ok := ParseNumber(node.Raw); ok {
			return n, nil
		}
		return nil, fmt.Errorf("a number has more than %d digits", maxDigits)
	case node.Type != gjson.JSON:
		return node.Value(), nil
	}
	var err error
	isList, list, mapping := node.IsArray(), []any{}, MapOf()
	node.ForEach(func(key, child gjson.Result) bool {
		var v any
		if v, err = fromJSON(child, depth+1); isList {
			list = append(list, v)
		} else {
			mapping.Set(key.Str, v)
		}
		return err == nil
	})
	if isList {
		return list, err
	}
	return mapping, err
}

// JSON encodes v byte for byte as Python's json.dumps does. A template that another one reads as
// text must come out as the openstack client sends it, or its reader would be replaced.
func JSON(v any) []byte { return appendJSON(nil, v) }

func appendJSON(out []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return append(out, "null"...)
	case bool, int, Number:
		return fmt.Append(out, v)
	case string:
		return appendString(out, v)
	case []string:
		return appendJSON(out, ListOf(v))
	case []any:
		out = append(out, '[')
		for i, item := range v {
			out = appendJSON(appendComma(out, i), item)
		}
		return append(out, ']')
	case *Map:
		out = append(out, '{')
		for i, key := range v.Keys() {
			out = append(appendString(appendComma(out, i), key), ": "...)
			out = appendJSON(out, v.Get(key))
		}
		return append(out, '}')
	default:
		panic(fmt.Sprintf("%T is not a value", v))
	}
}

func appendComma(out []byte, position int) []byte {
	if position == 0 {
		return out
	}
	return append(out, ", "...)
}

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		if i := strings.IndexRune("\"\\\b\f\n\r\t", r); i >= 0 {
			out = append(out, '\\', `"\bfnrt`[i])
		} else if r >= ' ' && r <= '~' {
			out = append(out, byte(r))
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}
