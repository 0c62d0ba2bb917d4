package value

import (
	"github.com/tidwall/gjson"
	"tenon/shared/base/lazy"
)

// jsonEscape matches a pair of surrogates, a lone one as its group, or any other escape.
var jsonEscape = lazy.Regexp(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)

// KeyWithRawBytes names a key of a JSON object whose value has a lone surrogate, or returns "". That is
// how Python writes a byte that is not UTF-8, and ParseJSON would turn it into U+FFFD.
func KeyWithRawBytes(data []byte) (found string) {
	if !mayBeSurrogate().Match(data) || !gjson.ValidBytes(data) {
		return ""
	}
	gjson.ParseBytes(data).ForEach(func(key, v gjson.Result) bool {
		for _, match := range jsonEscape().FindAllStringSubmatch(v.Raw, -1) {
			if match[1] != "" {
				found = key.Str
			}
		}
		return found == ""
	})
	return found
}

var mayBeSurrogate = lazy.Regexp(`\\u[dD][89a-fA-F]`)
