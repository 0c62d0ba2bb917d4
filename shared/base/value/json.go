package value

import (
	"bytes"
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

// A string need not close, or each quote in a broken one would start a search to the end.
var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|-?Infinity|NaN`)

// ParseJSON reads JSON as Python does, which includes a bare NaN or Infinity.
func ParseJSON(data []byte) (any, error) {
	if !json.Valid(data) {
		if !json.Valid(replaceNonFinite(data, func(string) string { return "null" })) {
			return nil, ErrNotJSON
		}
		data = replaceNonFinite(data, func(word string) string { return asNumbers[word] })
	}
	if err := CheckJSON(data); err != nil {
		return nil, err
	}
	return fromJSON(gjson.ParseBytes(data))
}

func replaceNonFinite(data []byte, spell func(string) string) []byte {
	if !bytes.Contains(data, []byte("NaN")) && !bytes.Contains(data, []byte("Infinity")) {
		return data
	}
	return stringOrNonFinite.ReplaceAllFunc(data, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return []byte(spell(string(token)))
	})
}

// asNumbers start as numbers do, which is all that gjson asks of one.
var asNumbers = map[string]string{"NaN": "-NaN", "Infinity": "1e999", "-Infinity": "-1e999"}

func fromJSON(node gjson.Result) (any, error) {
	switch {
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
		if v, err = fromJSON(child); isList {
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
