package expression

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

func (f functions) repeat(argument any) (any, bool) {
	fields, _ := argument.(*value.Map)
	loops := fields.Map("for_each")
	permutes := f.date < Pike || !fields.Has("permutations") || fields.Get("permutations") == true
	if loops.Len() == 0 || loops.Has("") || !fields.Has("template") || !permutes && fields.Get("permutations") != false {
		return nil, false
	}
	var lists [][]string
	for _, v := range loops.All() {
		list, isList := v.([]any)
		if mapping, isMap := v.(*value.Map); isMap && permutes && f.date >= Newton {
			list, isList = value.ListOf(mapping.Keys()), true
		}
		items := value.Only[string](list)
		if !isList && v != nil || len(items) != len(list) || !permutes && lists != nil && len(items) != len(lists[0]) {
			return nil, false
		}
		lists = append(lists, items)
	}
	results := []any{}
	for _, row := range f.rows(lists, permutes) {
		results = append(results, f.substitute(fields.Get("template"), loops.Keys(), row))
	}
	return results, true
}

// rows returns every combination of one item from each list or, without permutations, the items at each index.
func (f functions) rows(lists [][]string, permutes bool) [][]string {
	if !permutes {
		rows := make([][]string, len(lists[0]))
		for _, list := range lists {
			for i, item := range list {
				rows[i] = append(rows[i], item)
			}
		}
		return rows
	}
	rows := [][]string{nil}
	for _, list := range lists {
		var longer [][]string
		for _, row := range rows {
			for _, item := range list {
				f.Spend(MappingCost + ValueCost*len(row))
				longer = append(longer, append(slices.Clip(row), item))
			}
		}
		rows = longer
	}
	return rows
}

// substitute replaces the variables one after another, in keys too.
func (f functions) substitute(v any, variables, row []string) any {
	switch v := v.(type) {
	case string:
		for i, variable := range variables {
			v = f.ReplaceAll(v, variable, row[i])
		}
		return v
	case *value.Map:
		f.Spend(MappingCost)
		result := value.MapOf()
		for key, inner := range v.All() {
			result.Set(f.substitute(key, variables, row).(string), f.substitute(inner, variables, row))
		}
		return result
	default:
		return f.Rebuild(v, func(inner any) any { return f.substitute(inner, variables, row) })
	}
}

// ReplaceAll calls strings.ReplaceAll and charges for the copy.
func (b *Budget) ReplaceAll(text, old, replacement string) string {
	b.Spend(ReadingCost + len(text)/64)
	if uses := strings.Count(text, old); uses > 0 {
		b.Spend(len(text) + uses*len(replacement))
	}
	return strings.ReplaceAll(text, old, replacement)
}
