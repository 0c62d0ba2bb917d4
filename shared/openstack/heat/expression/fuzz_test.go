package expression_test

import (
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

func FuzzAnExpressionEqualsItself(f *testing.F) {
	const (
		hotTemplate = "{parameters: {p: {type: json}, q: {type: comma_delimited_list, default: 'a,b'}}, conditions: {c: {not: {get_param: [p, k]}}}}"
		cfnTemplate = "{" + aws + ", Parameters: {p: {Type: String}}, Mappings: {m: {k: {l: 1}}}, Resources: {r: {}}}"
	)
	for _, seed := range [][2]string{
		{hotTemplate, "[{if: [c, {get_param: [q, '0']}]}, {get_attr: [far, a, 0]}, {get_resource: r}, {get_file: file}, {resource_facade: metadata}]"},
		{hotTemplate, "{list_join: [',', {str_split: [a, {digest: [md5, a]}]}, [{str_replace_vstrict: {template: a, params: {a: [1]}}}]]}"},
		{hotTemplate, "{repeat: {for_each: {a: {get_param: q}}, permutations: false, template: {make_url: {host: a, port: 1, query: {a: 1}}}}}"},
		{hotTemplate, "{filter: [[1], {list_concat_unique: [[{map_replace: [{map_merge: [{a: b}]}, {keys: {a: c}, values: {b: 1}}]}]]}]}"},
		{hotTemplate, "{and: [c, {or: [{equals: [1, 1.0]}, {contains: [a, [a]]}, {yaql: {expression: a}}]}]}"},
		{cfnTemplate, "{'Fn::If': [{'Fn::Not': [{'Fn::Equals': [{Ref: p}, a]}]}, {'Fn::FindInMap': [m, k, l]}, {'Fn::GetAtt': [r, a]}]}"},
		{cfnTemplate, "{'Fn::Select': [a, {'Fn::MemberListToMap': [K, V, {'Fn::Split': [',', {'Fn::Replace': [{a: b}, .member.0.K=a]}]}]}]}"},
	} {
		f.Add(seed[0], "p: {k: false}", seed[1])
	}
	f.Fuzz(func(t *testing.T, templateText, propertiesText, written string) {
		template, first := value.ParseMap([]byte(templateText))
		properties, second := value.ParseMap([]byte(propertiesText))
		v, third := value.Parse([]byte(written))
		if first != nil || second != nil || third != nil {
			return
		}
		budget := expression.Fraction(100)
		evaluate := func() any {
			s := expression.Scope{Budget: budget, Stack: stack{}, Template: template, Defaults: properties}
			s.Pass(properties)
			return s.Read([]any{s.Evaluate(v), s.Condition(v), s.Output("o")})
		}
		budget.Run(func() {
			if differs := expression.Differs(evaluate(), evaluate()); differs != expression.No {
				t.Errorf("got %v", differs)
			}
		})
	})
}
