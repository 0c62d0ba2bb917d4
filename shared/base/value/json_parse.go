package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
	"tenon/shared/base/lazy"
)

// errNotJSON is the error that ParseJSON returns for text that is not valid JSON.
var errNotJSON = errors.New("not valid JSON")

// stringOrNonFinite matches strings too, so that a NaN inside one is left alone. The closing quote is
// optional, because otherwise an unclosed string would take quadratic time.
var stringOrNonFinite = lazy.Regexp(`"(?:[^"\\]|\\.)*"?|-?Infinity|NaN`)

// ParseJSON reads JSON as Python does, so it accepts an unquoted NaN or Infinity.
func ParseJSON(data []byte) (any, error) {
	readable := data
	if !json.Valid(data) {
		if !json.Valid(replaceNonFinite(data, func(string) string { return "null" })) {
			return nil, errNotJSON
		}
		readable = replaceNonFinite(data, func(word string) string { return nonFiniteForGJSON[word] })
	}
	if err := CheckJSON(readable); err != nil {
		return nil, err
	}
	v, err := fromJSON(gjson.ParseBytes(readable))
	if err != nil {
		return nil, errorAt(startOf("", data).moveTo(longNumberOffset(jsonInPlace(data))), err.Error())
	}
	return v, nil
}

// longNumberOffset finds the first number that has too many digits. It returns -1 if there is none.
func longNumberOffset(node gjson.Result) int {
	offset := -1
	if node.Type == gjson.Number && len(node.Raw) > maxDigits {
		offset = node.Index
	} else if node.Type == gjson.JSON {
		node.ForEach(func(_, child gjson.Result) bool {
			offset = longNumberOffset(child)
			return offset < 0
		})
	}
	return offset
}

func replaceNonFinite(data []byte, replacement func(string) string) []byte {
	if !bytes.Contains(data, []byte("NaN")) && !bytes.Contains(data, []byte("Infinity")) {
		return data
	}
	return stringOrNonFinite().ReplaceAllFunc(data, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return []byte(replacement(string(token)))
	})
}

// nonFiniteForGJSON rewrites each word to start with a digit or a minus, so gjson reads it as a number.
var nonFiniteForGJSON = map[string]string{"NaN": "-NaN", "Infinity": "1e999", "-Infinity": "-1e999"}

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
		v, err = fromJSON(child)
		if isList {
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
