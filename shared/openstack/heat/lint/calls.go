package lint

import (
	"slices"

	"tenon/shared/openstack/heat/expression"
)

// usages shows how the functions that take a list are written.
var usages = map[string]string{
	"get_resource": "a resource's name", "Ref": "a name", "get_attr": "[resource, attribute, ...]", "Fn::GetAtt": "[resource, attribute]",
	"list_join": "[delimiter, list]", "Fn::Join": "[delimiter, list]", "if": "[condition, value, value]", "Fn::If": "[condition, value, value]",
	"filter": "[unwanted values, list]", "contains": "[value, list]", "equals": "[value, value]", "Fn::Equals": "[value, value]",
	"not": "a condition", "Fn::Not": "[condition]", "and": "two or more conditions", "or": "two or more conditions",
	"Fn::And": "two or more conditions", "Fn::Or": "two or more conditions", "Fn::Select": "[index, list]", "Fn::Split": "[delimiter, text]",
	"Fn::Replace": "[replacements, text]", "Fn::FindInMap": "[map, key, key]", "Fn::MemberListToMap": "[key, value, list]",
	"str_split": "[delimiter, text] or [delimiter, text, index]", "digest": "[algorithm, text]", "map_replace": "[mapping, replacements]",
}

// checkCall checks one call's arguments, and tells whether it has as many as its function takes.
func (s *stack) checkCall(call *node) (isWellFormed bool) {
	if s.version.Removed(call.name) {
		s.reportKey(call.checkedWhen(validated), unknownFunction, "this version of HOT no longer has function %s", call.name)
		return false
	} else if !s.version.IsWellFormed(call.name, call.v) {
		s.reportUsage(call)
		return false
	}
	arguments := call.asList()
	switch call.name {
	case "get_param":
		s.checkGetParam(call)
	case "get_resource":
		if _, isCall := s.callIn(call); isCall || s.expect(call, badCall, "the argument of get_resource", aText) {
			s.checkGetResource(call)
		}
	case "Ref":
		if name, _ := call.text(); s.section("resources").mapping().Has(name) {
			s.checkGetResource(call)
		} else if _, isCall := s.callIn(call); isCall || s.expect(call, badCall, "the argument of Ref", aText) {
			s.checkParameterName(call)
		}
	case "get_attr", "Fn::GetAtt":
		s.checkGetAttribute(arguments)
	case "list_join", "Fn::Join":
		s.checkJoin(call.name, arguments)
	case "str_replace", "str_replace_strict", "str_replace_vstrict":
		s.checkReplace(call)
	case "repeat":
		s.checkRepeat(call)
	case "str_split", "digest", "map_replace":
		s.checkPair(call)
	case "map_merge":
		s.checkItems(call, aMapping)
	case "list_concat", "list_concat_unique":
		s.checkItems(call, aList)
	case "filter":
		s.argument(arguments[1], "what filter is applied to", true, aList)
	case "yaql":
		s.checkYaql(call)
	case "make_url":
		s.checkURL(call)
	case "Fn::FindInMap":
		s.checkMapKeys(arguments)
	case "resource_facade":
		if name, _ := call.text(); !slices.Contains([]string{"metadata", "deletion_policy", "update_policy"}, name) {
			s.report(call.checkedWhen(parsed), badCall, call.name, "resource_facade takes metadata, deletion_policy or update_policy")
		}
	}
	return true
}

func (s *stack) reportUsage(call *node) {
	usage := usages[call.name]
	if count := len(call.items()); call.name == "if" && count == 2 {
		usage += "; leaving out the last needs " + s.versionSince(expression.Wallaby)
	} else if call.name == "list_join" && count > 2 || call.name == "get_attr" && count == 1 {
		usage += "; this form needs " + s.versionSince(expression.Liberty)
	}
	if call.name != "get_resource" && call.name != "Ref" { // Heat checks those two only when it follows the reference.
		call = call.checkedWhen(parsed)
	} else {
		call = call.checkedWhen(linked)
	}
	s.reportKey(call, badCall, "%s takes %s", call.name, usage)
}

// argument returns those outcomes of an argument that are of one of the given kinds, and reports the others.
func (s *stack) argument(n *node, what string, mayBeEmpty bool, kinds ...string) []*node {
	return slices.DeleteFunc(s.outcomes(n), func(outcome *node) bool {
		return mayBeEmpty && outcome.isEmpty() || !s.expect(outcome, badCall, what, kinds...)
	})
}

func (s *stack) checkGetParam(call *node) {
	if _, isCall := s.callIn(call); isCall {
		s.checkParameterName(call)
	} else if call.isEmpty() || call.kind() != aText && call.kind() != aList {
		s.reportKey(call, badCall, "get_param takes a parameter's name, or a list of the name and a path")
	} else {
		s.checkParameterName(call.asList()[0])
	}
}
