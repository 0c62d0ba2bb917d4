package expression_test

import (
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/expression"
)

// unknown is the wanted value of a result that is, or holds, an Unknown.
const unknown = "?"

// stack has one file, and resources whose id is their name and whose attribute is the path to it.
// The attributes of the resource `far` can only be read from the cloud.
type stack struct{}

func (stack) Reference(resource string) any   { return "id of " + resource }
func (stack) File(name string) (string, bool) { return "content", name == "file" }
func (stack) Pseudo(name string) any          { return &expression.Unknown{Key: name, Why: name, IsText: true} }
func (stack) Facade() any                     { return nil }

func (stack) Attribute(resource string, path []any) any {
	if resource == "far" {
		return &expression.Unknown{Key: "far", Why: "far", Drift: expression.Cached, Read: func() any { return "a,b" }}
	}
	return path
}

func parse(text string) any { return valuetest.Map("it: " + text).Get("it") }

// scopeOf reads a template from its parts. Its version is the newest, unless one of them says otherwise.
func scopeOf(parts ...string) *expression.Scope {
	return &expression.Scope{Budget: new(expression.Budget), Stack: stack{}, Template: valuetest.Map(parts...)}
}

func hot(version string) string { return "heat_template_version: " + version }

const (
	aws     = "AWSTemplateFormatVersion: '2010-09-09'"
	heatCFN = "HeatTemplateFormatVersion: '2012-12-12'"
)

func check(t *testing.T, got any, want string) {
	t.Helper()
	switch isKnown := expression.IsKnown(got); {
	case isKnown && want == unknown:
		t.Errorf("got %s, want an Unknown", value.JSON(got))
	case !isKnown && want != unknown:
		t.Errorf("got an Unknown (%s), want %s", expression.WhyUnknown(got), want)
	case isKnown && string(value.JSON(got)) != string(value.JSON(parse(want))): // The order of keys counts.
		t.Errorf("got %s, want %s", value.JSON(got), want)
	}
}

// checkAll evaluates each expression in a new scope.
func checkAll(t *testing.T, template []string, wanted map[string]string) {
	t.Helper()
	for written, want := range wanted {
		t.Run(written, func(t *testing.T) { check(t, scopeOf(template...).Evaluate(parse(written)), want) })
	}
}

func TestTextFunctions(t *testing.T) {
	checkAll(t, nil, map[string]string{
		"{list_join: [', ', [a, null], null, '', [b]]}":   "'a, , b'",
		"{list_join: ['', [{b: 1.0, a: [é, true]}, []]]}": `'{"a": ["\u00e9", true], "b": 1.0}[]'`,
		"{list_join: ['', [1]]}":                          unknown,
		"{list_join: ['', a]}":                            unknown,
		"{list_join: [1, [a]]}":                           unknown,
		"{list_join: ['', [[.inf]]]}":                     unknown,

		"{str_replace: {template: abab a, params: {a: ab, ab: a}}}":               "aa ab",
		"{str_replace: {template: aba, params: {ba: '2', ab: '1'}}}":              "1a",
		"{str_replace: {template: éaa, params: {éa: '2', aa: '1'}}}":              "é1",
		"{str_replace: {template: a b c d, params: {a: true, b: 1.0e+16, c: ~}}}": "True 1e+16  d",
		"{str_replace: {template: a, params: {a: {z: 1, k: 2}}}}":                 `'{"k": 2, "z": 1}'`,
		"{str_replace: {template: a, params: {a: .inf}}}":                         unknown,
		"{str_replace: {template: a, params: {'': b}}}":                           unknown,
		"{str_replace_strict: {template: ab, params: {ab: ''}}}":                  "''",
		"{str_replace_strict: {template: ab, params: {ab: x, a: z}}}":             unknown,
		"{str_replace_vstrict: {template: a b, params: {a: '[]', b: 0}}}":         "'[] 0'",
		"{str_replace_vstrict: {template: a, params: {a: []}}}":                   unknown,

		"{str_split: [',', 'a,,b']}":      "[a, '', b]",
		"{str_split: [',', '']}":          "['']",
		"{str_split: [',', null]}":        "null",
		"{str_split: [',', 'a,b', '-1']}": "b",
		"{str_split: [',', 'a,b', 2]}":    unknown,
		"{str_split: ['', ab]}":           unknown,

		"{digest: [MD5, é]}":      "'3406877694691ddd1dfb0aca54681407'",
		"{digest: [md5, 日]}":      unknown,
		"{digest: [sha3_256, a]}": "'80084bf2fba02475726feb2cab2d8215eab14bc6bdd8bfb2c8151257032ecd8b'",
		"{digest: [other, a]}":    unknown,

		"{make_url: {scheme: http, host: '::1', port: 80, path: a b/é}}":      "'http://[::1]:80/a%20b/%C3%A9'",
		"{make_url: {host: '[h]', password: 'p/@', fragment: a/b}}":           "'//:p%2F%40@h#a/b'",
		"{make_url: {host: h, username: u, query: {z: a b/, a: true, b: 1}}}": "'//u@h?z=a+b/&a=True&b=1'",
		"{make_url: {port: ' 80'}}":                                           "'//: 80'",
		"{make_url: {host: h, port: 65536}}":                                  unknown,
		"{make_url: {host: h, port: 0}}":                                      unknown,
		"{make_url: {host: h, other: a}}":                                     unknown,
		"{make_url: {host: h, query: {a: [1]}}}":                              unknown,
		"{make_url: {scheme: file, path: a}}":                                 unknown,

		"{get_attr: [r, a, 1.0]}": unknown,
		"{get_resource: r}":       "id of r",
		"{get_resource: [r]}":     unknown,
		"{get_file: file}":        "content",
		"{get_file: other}":       unknown,
	})
}

func TestCollectionFunctions(t *testing.T) {
	checkAll(t, nil, map[string]string{
		"{map_merge: [{b: {k: 1}, a: 1}, null, {c: 2, b: {l: 2}}]}": "{b: {l: 2}, a: 1, c: 2}",
		"{map_merge: [[a]]}": unknown,

		"{map_replace: [{a: x, b: [x], c: 1}, {keys: {a: z, b: ~}, values: {x: 2, '1': 3}}]}": "{z: 2, b: [x], c: 1}",
		"{map_replace: [null, null]}":                   "{}",
		"{map_replace: [{a: 1, b: 2}, {keys: {a: b}}]}": unknown,
		"{map_replace: [{a: 1}, {keys: {a: 1}}]}":       unknown,
		"{map_replace: [{a: 1}, {other: {}}]}":          unknown,

		"{list_concat: [[1], null, [[1], 1]]}":                        "[1, [1], 1]",
		"{list_concat: [a]}":                                          unknown,
		"{list_concat_unique: [[1, 1.0, '1'], [true, [0], [false]]]}": "[1, '1', [0]]",

		"{filter: [[1, null], [true, a, null, 1.0]]}": "[a]",
		"{filter: [null, [a]]}":                       "[a]",
		"{filter: [[a], '']}":                         "''",
		"{filter: [a, [a]]}":                          unknown,

		"{contains: [1.0, [true]]}":                            "true",
		"{contains: [9007199254740993, [9007199254740992.0]]}": "false",
		"{contains: [b, abc]}":                                 "true",
		"{contains: [1, '1']}":                                 unknown,
		"{contains: [.nan, [.nan]]}":                           unknown,

		"{repeat: {for_each: {B: [A, '2'], A: [x, z]}, template: AB}}":                    "[xx, zz, x2, z2]",
		"{repeat: {for_each: {A: {z: 1, k: 2}}, template: {A: [A, 1]}}}":                  "[{z: [z, 1]}, {k: [k, 1]}]",
		"{repeat: {for_each: {A: [a, b], B: [c, d]}, template: AB, permutations: false}}": "[ac, bd]",
		"{repeat: {for_each: {A: [a, b], B: [c]}, template: AB, permutations: false}}":    unknown,
		"{repeat: {for_each: {A: null}, template: A}}":                                    "[]",
		"{repeat: {for_each: {A: [1]}, template: A}}":                                     unknown,
	})
}

func TestCloudFormationFunctions(t *testing.T) {
	template := []string{aws, "Mappings: {m: {k: {l: [1]}}}", "Resources: {r: {}}", "Parameters: {p: {Type: Number, Default: '1'}}"}
	checkAll(t, template, map[string]string{
		"[{Ref: r}, {Ref: p}]":                                 "[id of r, 1]",
		"{Ref: [r]}":                                           unknown,
		"{'Fn::GetAtt': [r, a]}":                               "[a]",
		"{'Fn::GetAtt': [r, a, 0]}":                            unknown,
		"{'Fn::FindInMap': [m, k, l]}":                         "[1]",
		"{'Fn::FindInMap': [m, k, other]}":                     unknown,
		"{'Fn::Base64': a}":                                    "a",
		"{'Fn::GetAZs': ''}":                                   unknown,
		"{'Fn::ResourceFacade': Metadata}":                     unknown,
		"{'Fn::Join': ['-', [a, null]]}":                       "a-",
		"{'Fn::Join': ['-', [[a]]]}":                           unknown,
		"{'Fn::Join': ['-', '']}":                              unknown,
		"{'Fn::Split': ['-', a-b]}":                            "[a, b]",
		"{'Fn::Split': ['-', a-b, 0]}":                         unknown,
		"{'Fn::Split': ['-', null]}":                           unknown,
		"{'Fn::Replace': [{a: 1}, ab]}":                        "1b",
		"{'Fn::Select': ['-1', [a, b]]}":                       "b",
		"{'Fn::Select': [2, [a, b]]}":                          "''",
		`{'Fn::Select': [k, '{"k": 1}']}`:                      "1",
		"{'Fn::Select': [k, null]}":                            "''",
		"{'Fn::Select': [k, [a]]}":                             unknown,
		"{'Fn::Select': [0, text]}":                            unknown,
		"{'Fn::If': [{'Fn::Not': [false]}, a, b]}":             "a",
		"{'Fn::If': [{'Fn::Not': false}, a, b]}":               unknown,
		"{'Fn::If': [{'Fn::Or': [true]}, a, b]}":               unknown,
		"{'Fn::If': [{equals: [1, 1]}, a, b]}":                 unknown,
		"{'Fn::If': [{'Fn::Equals': [{Ref: p}, true]}, a, b]}": "a",

		"{'Fn::MemberListToMap': [K, V, [.member.10.K=a, .member.10.V=b=c, .member.9.K=z, .member.9.V=, .member.1.K=x]]}": "{z: '', a: b=c}",
		"{'Fn::MemberListToMap': [K, V, [.member.0.K=a, .member.0.V=1, .member.00.V=2, .member.0.V=3]]}":                  unknown,
		"{'Fn::MemberListToMap': [K, V, [.member.100000000000000000000.K=a, .member.200000000000000000000.V=b]]}":         unknown,
	})
}

func TestVersions(t *testing.T) {
	const zipped = "{repeat: {for_each: {A: [a, b], B: [c, d]}, template: AB, permutations: false}}"
	for _, c := range [][3]string{
		{hot("2013-05-23"), "{'Fn::Join': ['', [a]]}", "a"},
		{hot("2014-10-16"), "{'Fn::Join': ['', [a]]}", unknown},
		{hot("2015-04-30"), "{'Fn::Select': [0, [a]]}", "a"},
		{hot("2015-10-15"), "{'Fn::Select': [0, [a]]}", unknown},
		{hot("2013-05-23"), "{get_attr: [r, a, 0]}", "a"},
		{hot("2014-10-16"), "{get_attr: [r, a, 0]}", "[a, 0]"},
		{hot("2015-04-30"), "{get_attr: [r]}", unknown},
		{hot("2015-10-15"), "{get_attr: [r]}", "[]"},
		{hot("2015-04-30"), "{list_join: ['', [a], [b]]}", unknown},
		{hot("2015-04-30"), "{str_replace: {template: a, params: {a: []}}}", unknown},
		{hot("2015-10-15"), "{map_merge: [{get_file: file}]}", "{map_merge: [content]}"},
		{hot("2016-04-08"), "{repeat: {for_each: {A: {a: 1}}, template: A}}", unknown},
		{hot("ocata"), zipped, "[ac, ad, bc, bd]"},
		{hot("pike"), zipped, "[ac, bd]"},
		{hot("ocata"), "{if: [{equals: [{contains: [a, a]}, true]}, 1, 2]}", "2"},
		{hot("pike"), "{if: [{equals: [{contains: [a, a]}, true]}, 1, 2]}", "1"},
		{hot("rocky"), "[{if: [false, 1]}]", unknown},
		{hot("wallaby"), "[{if: [false, 1]}]", "[]"},
		{hot("2099-01-01"), "a", unknown},
		{heatCFN, "{'Fn::If': [true, 1, 2]}", "{'Fn::If': [true, 1, 2]}"},
		{aws, "{get_file: file}", "{get_file: file}"},
	} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) { check(t, scopeOf(c[0]).Evaluate(parse(c[1])), c[2]) })
	}
	check(t, scopeOf(hot("2099-01-01")).Condition(parse("{equals: [{later: 1}, 1]}")), unknown)
}

func TestAnIfWithTwoArguments(t *testing.T) {
	checkAll(t, nil, map[string]string{
		"{if: [false, 1]}": "null",
		"{a: {if: [true, {if: [false, 1]}]}, b: {if: [true, null]}}": "{b: null}",
		"{list_concat: [[1], {if: [false, [2]]}]}":                   "[1]",
		"{list_join: [',', {if: [false, [a]]}]}":                     "''",
		"{filter: [{if: [false, [a]]}, [a]]}":                        "[a]",
		"{filter: [[a], {if: [false, [a]]}]}":                        "null",
		"{repeat: {for_each: {A: [a]}, template: {if: [false, A]}}}": "[null]",
		"{contains: [{if: [false, 1]}, a, [a]]}":                     unknown,
	})
	got := scopeOf().Evaluate(parse("[{if: [{yaql: {expression: a}}, 1]}]"))
	if differs := expression.Differs(got, []any{}); differs != expression.Maybe {
		t.Errorf("a list whose only item may be omitted differs from an empty one: %v", differs)
	}
}

func TestConditions(t *testing.T) {
	const template = `
parameters: {name: {type: string, default: 'on'}}
conditions:
  'on': {equals: [{a: 1, b: [2]}, {b: [2.0], a: true}]}
  unsure: {yaql: {expression: a}}
  alias: 'on'
  cycle: {not: cycle}
  guarded: {or: [true, behind]}
  behind: {not: guarded}`
	for written, want := range map[string]string{
		"'on'": "true", "{not: 'on'}": "false", "{get_param: name}": "true",
		"{and: [unsure, false]}": "false", "{and: [unsure, true]}": unknown, "{and: [true, 'on']}": "true",
		"{or: [unsure, true]}": "true", "{or: [unsure, false]}": unknown, "{or: [false, false]}": "false",
		"{and: [guarded, behind]}": "false", "{not: unsure}": unknown,
		"alias": unknown, "cycle": unknown, "missing": unknown, "1": unknown, "{not: [true]}": unknown,
		"{equals: [{get_file: file}, content]}":                                unknown,
		"{equals: [.nan, .nan]}":                                               unknown,
		"{equals: [{yaql: {expression: a}}, {yaql: {expression: a}}]}":         "true",
		"{equals: [{yaql: {expression: now()}}, {yaql: {expression: now()}}]}": unknown,
	} {
		t.Run(written, func(t *testing.T) { check(t, scopeOf(template).Condition(parse(written)), want) })
	}
}

func TestANewIDMayEqualWhatIsMadeFromIt(t *testing.T) {
	s := scopeOf("parameters: {id: {type: string}, made: {type: string}}")
	s.Pass(value.MapOf("id", &expression.Unknown{Key: "id", IsText: true, IsNew: true}, "made", &expression.Unknown{Key: "made"}))
	check(t, s.Condition(parse("{equals: [{get_param: id}, {get_param: made}]}")), unknown)
	check(t, s.Condition(parse("{equals: [{get_param: id}, '']}")), "false")
}

func TestOutputs(t *testing.T) {
	s := scopeOf("outputs: {a: {value: {get_file: file}}, b: {value: 1, condition: false}, c: {value: 1, condition: {yaql: {}}}}")
	check(t, s.Output("a"), "content")
	check(t, s.Output("b"), "null")
	check(t, s.Output("c"), unknown)
	check(t, scopeOf(aws, "Outputs: {a: {Value: 1, Condition: c}}", "Conditions: {c: true}").Output("a"), "1")
}

func TestFunctionsOfEveryVersionAreRecognized(t *testing.T) {
	for name, want := range map[string]bool{"get_attr": true, "if": true, "Ref": true, "Fn::If": true, "Fn::Join": true, "name": false, "": false} {
		if expression.IsFunction(name) != want {
			t.Errorf("IsFunction(%q) should be %t", name, want)
		}
	}
}
