package expression

import "tenon/shared/base/value"

// functions has the functions that read nothing but their argument, as one version of HOT has them.
// Each returns false for an argument that Heat would refuse, or that it cannot treat as Heat does.
type functions struct {
	*Budget
	date string
}

type function func(functions, any) (any, bool)

// rearrangers only move values about, so they can also take an argument that has Unknowns deep within.
var rearrangers = map[string]function{"map_merge": functions.mapMerge, "list_concat": functions.listConcat}

func (f functions) call(name string, argument any) (any, bool) {
	switch name {
	case "list_join", "Fn::Join":
		return f.join(argument)
	case "str_replace", "str_replace_strict", "str_replace_vstrict":
		fields, _ := argument.(*value.Map)
		return f.replace(name, fields.Get("params"), fields.Get("template"))
	case "Fn::Replace":
		pair, ok := asPair(argument)
		if !ok {
			return nil, false
		}
		return f.replace(name, pair[0], pair[1])
	case "str_split", "Fn::Split":
		return f.split(argument)
	case "digest":
		return f.digest(argument)
	case "make_url":
		return f.makeURL(argument)
	case "Fn::Base64": // Heat leaves the encoding to Nova's client.
		return argument, is[string](argument)
	case "Fn::MemberListToMap":
		return f.memberListToMap(argument)
	case "Fn::Select":
		return f.selectItem(argument)
	case "map_merge", "list_concat":
		return rearrangers[name](f, argument)
	case "list_concat_unique":
		return f.listConcatUnique(argument)
	case "map_replace":
		return f.mapReplace(argument)
	case "filter":
		return f.filter(argument)
	case "contains":
		return f.contains(argument)
	case "repeat":
		return f.repeat(argument)
	default:
		return nil, false
	}
}

// label names a function in a reason. It also tells apart versions that give different results.
func (f functions) label(name string) string {
	if name == "repeat" && f.date < Pike {
		return "repeat without permutations"
	}
	return name
}

func asPair(argument any) ([]any, bool) {
	list, _ := argument.([]any)
	return list, len(list) == 2
}
