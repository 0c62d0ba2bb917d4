package expression

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

func (f functions) mapMerge(argument any) (any, bool) {
	operands, isList := argument.([]any)
	merged := value.MapOf()
	for _, operand := range operands {
		mapping, isMap := operand.(*value.Map)
		if !isMap && operand != nil {
			return nil, false
		}
		f.Spend(ValueCost * mapping.Len())
		merged.Update(mapping)
	}
	return merged, isList
}

func (f functions) listConcat(argument any) (any, bool) {
	operands, isList := argument.([]any)
	all := []any{}
	for _, operand := range operands {
		list, isList := operand.([]any)
		if !isList && operand != nil {
			return nil, false
		}
		f.Spend(ValueCost * len(list))
		all = append(all, list...)
	}
	return all, isList
}

func (f functions) listHas(list []any, wanted any) bool {
	return slices.ContainsFunc(list, func(item any) bool { return Differs(f.reuse(item), wanted) == No })
}

func (f functions) listConcatUnique(argument any) (any, bool) {
	all, ok := f.listConcat(argument)
	unique := []any{}
	for _, item := range AsList(all) {
		if !f.listHas(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique, ok
}

func (f functions) filter(argument any) (any, bool) {
	pair, ok := asPair(argument)
	if !ok {
		return nil, false
	}
	unwanted, isList := pair[0].([]any)
	if list, canFilter := pair[1].([]any); canFilter && (isList || !IsTruthy(pair[0])) {
		return slices.DeleteFunc(slices.Clone(list), func(item any) bool { return f.listHas(unwanted, item) }), true
	}
	return pair[1], !IsTruthy(pair[1])
}

func (f functions) contains(argument any) (any, bool) {
	pair, ok := asPair(argument)
	if !ok {
		return nil, false
	}
	if whole, isText := pair[1].(string); isText {
		part, isText := pair[0].(string)
		return strings.Contains(whole, part), isText
	}
	list, isList := pair[1].([]any)
	return f.listHas(list, pair[0]), isList
}

func (f functions) mapReplace(argument any) (any, bool) {
	pair, ok := asPair(argument)
	if !ok || !isMapOrNull(pair[0]) || !isMapOrNull(pair[1]) {
		return nil, false
	}
	input, _ := pair[0].(*value.Map)
	replacements, _ := pair[1].(*value.Map)
	for part, v := range replacements.All() {
		if part != "keys" && part != "values" || !isMapOrNull(v) {
			return nil, false
		}
	}
	result := value.MapOf()
	for key, v := range input.All() {
		f.Spend(ValueCost)
		if replacement := replacements.Map("keys").Get(key); replacement != nil && replacement != key {
			name, isText := replacement.(string)
			if !isText || input.Has(name) || result.Has(name) {
				return nil, false
			}
			key = name
		}
		if replacement, found := item(replacements.Map("values"), v); found {
			v = replacement
		}
		result.Set(key, v)
	}
	return result, true
}

func isMapOrNull(v any) bool { return v == nil || is[*value.Map](v) }

// selectItem is Fn::Select, which gives "" for an item that does not exist.
func (f functions) selectItem(argument any) (any, bool) {
	pair, ok := asPair(argument)
	if !ok {
		return nil, false
	}
	key, collection := pair[0], pair[1]
	if text, isText := collection.(string); isText && text != "" {
		f.Spend(ReadingCost * len(text))
		var err error
		if collection, err = value.ParseJSON([]byte(text)); err != nil {
			return nil, false
		}
	}
	switch collection.(type) {
	case *value.Map:
		ok = is[string](key)
	case []any:
		key = textAsNumber(key)
		ok = isInteger(key)
	default:
		return "", collection == nil || pair[1] == ""
	}
	if v, found := item(collection, key); found {
		return v, ok
	}
	return "", ok
}

// findInMap takes a template's mappings, and the three keys.
func findInMap(argument any) (any, bool) {
	pair := argument.([]any)
	v, keys := pair[0], AsList(pair[1])
	for _, key := range keys {
		var found bool
		if v, found = item(v, key); !found {
			return nil, false
		}
	}
	return v, true
}
