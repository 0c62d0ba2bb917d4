package value

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// JSON encodes v byte for byte as Python's json.dumps does. A resource can read a template as text
// with get_file. If that text differed from what the openstack client sends, Heat would update or
// replace the resource.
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
