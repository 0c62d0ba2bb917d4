package expression_test

import (
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/expression"
)

func TestParametersTakeTheirType(t *testing.T) {
	const list = "comma_delimited_list"
	for _, c := range []struct{ kind, written, given, passed string }{
		{"string", "true", "'True'", "'True'"},
		{"string", "null", "'7'", "''"},
		{"string", "[a]", unknown, unknown},
		{"string", ".inf", unknown, unknown},
		{"number", "' 1_0 '", "10", "10"},
		{"number", "'1e3'", "1000.0", "1000.0"},
		{"number", "null", "7", "0"},
		{"number", "a", unknown, unknown},
		{"boolean", "'FALSE'", "false", "false"},
		{"boolean", "null", unknown, "false"},
		{"json", `'{"b": 1, "a": 2}'`, "{b: 1, a: 2}", "{b: 1, a: 2}"},
		{"json", "''", "''", "''"},
		{"json", "null", "7", "{}"},
		{list, "'a, b,'", "[a, ' b', '']", "[a, ' b', '']"},
		{list, "['a,b', c]", "['a,b', c]", "[a, b, c]"},
		{list, "['']", "['']", "[]"},
		{list, "[1, true]", "['1', 'True']", unknown},
		{list, "[a, null]", unknown, "[a, '']"},
		{list, "[{a: b}]", unknown, unknown},
		{list, "null", unknown, "[]"},
	} {
		t.Run(c.kind+" "+c.written, func(t *testing.T) {
			template, values := "parameters: {p: {default: 7, type: "+c.kind+"}}", valuetest.Map("p: "+c.written)
			top, nested := scopeOf(template), scopeOf(template)
			top.Given = values
			nested.Pass(values)
			check(t, top.Parameter("p"), c.given)
			check(t, nested.Parameter("p"), c.passed)
		})
	}
}

func TestWhereAParameterComesFrom(t *testing.T) {
	s := scopeOf("parameters: {a: &p {type: string, default: template}, b: *p, c: *p, d: *p, e: {type: string}}")
	s.Given = valuetest.Map("a: given")
	s.Defaults = valuetest.Map("{a: environment, b: environment, c: null, 'OS::project_id': 1, undeclared: environment}")
	for name, want := range map[string]string{
		"a": "given", "b": "environment", "c": "template", "d": "template", "e": unknown,
		"OS::project_id": "'1'", "OS::stack_id": unknown, "undeclared": unknown,
	} {
		t.Run(name, func(t *testing.T) { check(t, s.Parameter(name), want) })
	}
}

func TestTheDefaultDoesNotMatterToAnUnknownProperty(t *testing.T) {
	var values []any
	for _, fallback := range []string{"a", "b"} {
		s := scopeOf("parameters: {p: {type: string, default: " + fallback + "}}")
		s.Pass(value.MapOf("p", &expression.Unknown{Key: "some"}))
		values = append(values, s.Parameter("p"))
	}
	if differs := expression.Differs(values[0], values[1]); differs != expression.No {
		t.Errorf("got %v", differs)
	}
}

func TestAPropertyNamedAsASectionOfAnEnvironmentHidesTheOthers(t *testing.T) {
	s := scopeOf("parameters: {p: {type: string, default: a}, parameters: {type: json, default: {}}}")
	s.Pass(valuetest.Map("{p: b, parameters: {}}"))
	check(t, s.Parameter("p"), unknown)
}

func TestPathsIntoAParameter(t *testing.T) {
	checkAll(t, []string{"parameters: {p: {type: json, default: {k: [a, éb], '0': null}}}"}, map[string]string{
		"{get_param: [p, k, -1]}":      "éb",
		"{get_param: [p, k, ' 1', 0]}": "é",
		"{get_param: [p, k, true]}":    "éb",
		"{get_param: [p, '0']}":        "null",
		"{get_param: [p, 0]}":          "''",
		"{get_param: [p, k, 2]}":       "''",
		"{get_param: [p, k, '1.0']}":   "''",
		"{get_param: [p, k, ١]}":       unknown,
		"{get_param: []}":              unknown,
	})
	budget := new(expression.Budget)
	check(t, budget.Select(parse("[a]"), []any{value.Int(0)}), "a")
	check(t, budget.Select(parse("[a]"), []any{"0"}), "null")
}

func TestAnUnknownHidesOnlyWhatDependsOnIt(t *testing.T) {
	s := scopeOf("parameters: {p: {type: json}, ids: {type: comma_delimited_list}}")
	id := &expression.Unknown{Key: "id", IsText: true, IsNew: true}
	s.Pass(value.MapOf("p", value.MapOf("k", "a", "id", id), "ids", []any{"b", id}))
	check(t, s.Evaluate(parse("[{get_param: [p, k]}, {get_param: [ids, 0]}]")), "[a, b]")
	check(t, s.Evaluate(parse("{map_merge: [{get_param: p}, {id: 1}]}")), "{k: a, id: 1}")
	check(t, s.Evaluate(parse("{get_param: [p, id, 0]}")), unknown)
}
