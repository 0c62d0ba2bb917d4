package expression

import (
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
)

// texts reads a list of strings, in which null is the empty string.
func texts(list []any) (items []string, ok bool) {
	for _, item := range list {
		text, isText := item.(string)
		if !isText && item != nil {
			return nil, false
		}
		items = append(items, text)
	}
	return items, true
}

// collectionAsJSON turns a list or a mapping into text, in the versions that do so.
func (f functions) collectionAsJSON(v any) any {
	if f.date >= Liberty && (is[*value.Map](v) || is[[]any](v)) {
		text := string(value.JSON(value.Sorted(v)))
		f.Spend(len(text))
		return text
	}
	return v
}

func (f functions) joinTexts(items []string, delimiter string) string {
	for _, item := range items {
		f.Spend(len(item) + len(delimiter))
	}
	return strings.Join(items, delimiter)
}

func (f functions) join(argument any) (any, bool) {
	arguments := AsList(argument)
	delimiter, isText := first(arguments).(string)
	if !isText {
		return nil, false
	}
	isSkipped := func(list any) bool { return f.date >= Liberty && !IsTruthy(list) }
	all, ok := f.listConcat(slices.DeleteFunc(slices.Clone(arguments[1:]), isSkipped))
	if !ok {
		return nil, false
	}
	items, ok := texts(f.Rebuild(all, f.collectionAsJSON).([]any))
	return f.joinTexts(items, delimiter), ok
}

func (f functions) replace(name string, params, template any) (any, bool) {
	mapping, isMap := params.(*value.Map)
	text, isText := template.(string)
	if !isMap || !isText || mapping.Has("") {
		return nil, false
	}
	replacements := map[string]string{}
	for key, v := range mapping.All() {
		replacement, isScalar := value.ScalarText(f.collectionAsJSON(v))
		isEmpty := replacement == "" || replacement == "{}" && v != "{}" || replacement == "[]" && v != "[]"
		if !isScalar && v != nil || name == "str_replace_vstrict" && isEmpty {
			return nil, false
		}
		replacements[key] = replacement
	}
	longestFirst := slices.SortedFunc(maps.Keys(replacements), func(a, b string) int {
		return cmp.Or(utf8.RuneCountInString(b)-utf8.RuneCountInString(a), strings.Compare(a, b))
	})
	used := map[string]bool{}
	// What a key is replaced with is not searched for the keys that follow.
	var replaceIn func(text string, keys []string) string
	replaceIn = func(text string, keys []string) string {
		f.Spend(ValueCost + len(text)*len(keys)/16)
		at := slices.IndexFunc(keys, func(key string) bool { return strings.Contains(text, key) })
		if at < 0 {
			return text
		}
		used[keys[at]] = true
		parts := strings.Split(text, keys[at])
		for i, part := range parts {
			parts[i] = replaceIn(part, keys[at+1:])
		}
		return f.joinTexts(parts, replacements[keys[at]])
	}
	result := replaceIn(text, longestFirst)
	return result, !strings.HasSuffix(name, "strict") || len(used) == len(replacements)
}

func (f functions) split(argument any) (any, bool) {
	arguments := AsList(argument)
	if len(arguments) < 2 {
		return nil, false
	}
	delimiter, _ := arguments[0].(string)
	text, isText := arguments[1].(string)
	if !isText || delimiter == "" {
		return nil, arguments[1] == nil && f.date >= Liberty
	}
	f.Spend(ValueCost * strings.Count(text, delimiter))
	parts := value.ListOf(strings.Split(text, delimiter))
	if len(arguments) == 2 {
		return parts, true
	}
	return item(parts, textAsNumber(arguments[2]))
}

func textAsNumber(v any) any {
	if text, isText := v.(string); isText {
		if number, isNumber := value.ParseNumber(text); isNumber {
			return number
		}
	}
	return v
}

var algorithms = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	"sha3_224": func() hash.Hash { return sha3.New224() }, "sha3_256": func() hash.Hash { return sha3.New256() },
	"sha3_384": func() hash.Hash { return sha3.New384() }, "sha3_512": func() hash.Hash { return sha3.New512() },
}

// digest hashes text in Latin-1, as Heat does.
func (f functions) digest(argument any) (any, bool) {
	pair, _ := asPair(argument)
	arguments := value.Only[string](pair)
	if len(pair) != 2 || len(arguments) != 2 || algorithms[strings.ToLower(arguments[0])] == nil {
		return nil, false
	}
	f.Spend(len(arguments[1]))
	var encoded []byte
	for _, character := range arguments[1] {
		if character > unicode.MaxLatin1 {
			return nil, false
		}
		encoded = append(encoded, byte(character))
	}
	sum := algorithms[strings.ToLower(arguments[0])]()
	sum.Write(encoded)
	return hex.EncodeToString(sum.Sum(nil)), true
}

// memberEntry matches .member.INDEX.KEY=VALUE, unless the index has leading zeros or is too large for an int.
var memberEntry = lazy.Regexp(`(?s)^\.member\.(0|[1-9][0-9]{0,8})\.([^=\n]*)=(.*)`)

func (f functions) memberListToMap(argument any) (any, bool) {
	arguments := AsList(argument)
	if !is[string](arguments[0]) || !is[string](arguments[1]) || !is[[]any](arguments[2]) {
		return nil, false
	}
	members := map[int]map[any]any{}
	for _, entry := range arguments[2].([]any) {
		text, _ := entry.(string)
		f.Spend(MappingCost + len(text))
		match := memberEntry().FindStringSubmatch(text)
		if match == nil {
			return nil, false
		}
		index, _ := strconv.Atoi(match[1])
		if members[index] == nil {
			members[index] = map[any]any{}
		}
		members[index][match[2]] = match[3]
	}
	result := value.MapOf()
	for _, index := range slices.Sorted(maps.Keys(members)) {
		if key, v := members[index][arguments[0]], members[index][arguments[1]]; key != nil && v != nil {
			result.Set(key.(string), v)
		}
	}
	return result, true
}
