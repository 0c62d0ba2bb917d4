package expression_test

import (
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/expression"
)

func TestDiffers(t *testing.T) {
	some, other := &expression.Unknown{Key: "some"}, &expression.Unknown{Key: "other"}
	newID := &expression.Unknown{Key: "id", IsNew: true}
	for i, c := range []struct {
		a, b any
		want expression.Truth
	}{
		{parse("[1, 0, {a: 1, b: 2}]"), parse("[true, -0.0, {b: 2.0, a: 1}]"), expression.No},
		{parse("1"), "1", expression.Yes},
		{parse("9007199254740993"), parse("9007199254740992.0"), expression.Yes},
		{parse("10000000000000000000000"), parse("1.0e+22"), expression.No},
		{parse("100000000000000000000000"), parse("1.0e+23"), expression.Yes},
		{parse("{a: null}"), parse("{b: null}"), expression.Yes},
		{parse("[]"), parse("{}"), expression.Yes},
		{nil, false, expression.Yes},
		{some, &expression.Unknown{Key: "some"}, expression.No},
		{some, other, expression.Maybe},
		{[]any{some, "a"}, []any{"a", "a"}, expression.Maybe},
		{[]any{some, "a"}, []any{"a", "b"}, expression.Yes},
		{newID, newID, expression.No},
		{newID, some, expression.Yes},
	} {
		if got := expression.Differs(c.a, c.b); got != c.want {
			t.Errorf("case %d: got %v, want %v", i, got, c.want)
		}
	}
}

// Each case is a template with the output o, and the sections that an update replaces.
func TestAnUnknownKeepsItsKeyOnlyIfItKeepsItsValue(t *testing.T) {
	const (
		secret = "parameters: {secret: {type: string}, p: {type: string, default: a}}\n"
		other  = "parameters: {secret: {type: string}, p: {type: string, default: b}}"
		maybe  = "{if: [{yaql: {expression: a}}, 1]}"
	)
	output := func(written string) string { return "outputs: {o: {value: " + written + "}}\n" }
	yaql := func(data string) string { return output("{yaql: {expression: $.data, data: " + data + "}}") }
	for name, c := range map[string]struct {
		template, update string
		isSame           bool
	}{
		"yaql, and a parameter that it does not read": {secret + yaql("{get_param: secret}"), other, true},
		"yaql, and its data written in another way":   {secret + yaql("{get_param: p}"), yaql("a"), true},
		"yaql, and a newer version":                   {yaql("1") + hot("newton"), hot("wallaby"), true},
		"yaql, and its data":                          {secret + yaql("{get_param: p}"), other, false},
		"yaql, and its expression":                    {yaql("1"), output("{yaql: {expression: $, data: 1}}"), false},
		"yaql, and the type of its data":              {yaql("1"), yaql("1.0"), false},
		"yaql, and the order of its keys":             {yaql("{a: 1, b: 2}"), yaql("{b: 2, a: 1}"), false},
		"yaql, and null for no data":                  {yaql("{if: [false, 1]}"), output("{yaql: {expression: $.data}}"), false},
		"repeat, and a version that has permutations": {
			output("{repeat: {for_each: {A: [1]}, template: 1, permutations: false}}") + hot("ocata"), hot("pike"), false,
		},
		"a version that is not known, and another": {output("1") + hot("2098-01-01"), hot("2099-01-01"), false},
		"an unknown name, and a parameter":         {secret + output("{get_param: {get_param: secret}}"), other, false},
		"an unknown name, and a parameter's name": {
			secret + output("{get_param: {get_param: secret}}"), strings.Replace(secret, " p:", " q:", 1), false,
		},
		"a value that may be null, and its default": {
			"parameters: {secret: {type: json, default: 1}}\n" + output("{get_param: secret}"), "parameters: {secret: {type: json, default: 2}}", false,
		},
		"an unknown name, and a condition": {
			secret + output("{if: [{get_param: secret}, 1, 2]}") + "conditions: {c: true}", "conditions: {c: false}", false,
		},
		"an unknown boolean, and a condition": {
			"parameters: {secret: {type: boolean}}\n" + output("{if: [{get_param: secret}, 1, 2]}"), "conditions: {c: false}", true,
		},
		"an unknown condition, and a branch": {output(maybe), output(strings.Replace(maybe, "1]", "1, 2]", 1)), false},
	} {
		before, after := scopeOf(c.template), scopeOf(c.template, c.update)
		before.Given = value.MapOf("secret", &expression.Unknown{Key: "secret"})
		after.Given = before.Given
		if differs := expression.Differs(before.Output("o"), after.Output("o")); differs == expression.Yes || (differs == expression.No) != c.isSame {
			t.Errorf("%s: got %v", name, differs)
		}
	}

	s := scopeOf(output(maybe))
	if expression.Differs(s.Evaluate(parse("["+maybe+"]")), s.Evaluate([]any{s.Output("o")})) == expression.No {
		t.Error("an item that may be omitted equals one that may be null")
	}
}

func TestWhyAValueIsUnknownAndHowItDrifts(t *testing.T) {
	for written, want := range map[string]expression.Unknown{
		"{digest: [other, a]}":                           {Why: "digest"},
		"{digest: [md5, {get_attr: [far, a]}]}":          {Why: "far", Drift: expression.Cached},
		"{yaql: {expression: $.data.nowhere()}}":         {Why: "yaql"},
		"[{yaql: {expression: now ()}}]":                 {Why: "yaql", Drift: expression.Live},
		"{yaql: {expression: 'call(now, [], {})'}}":      {Why: "yaql", Drift: expression.Live},
		"{get_attr: [r, {get_param: 'OS::stack_name'}]}": {Why: "OS::stack_name", Drift: expression.Live},
		"{resource_facade: metadata}":                    {Why: "resource_facade", Drift: expression.Live},
		"{resource_facade: update_policy}":               {Why: "resource_facade"},
		"{Ref: r}":                                       {Why: "an invalid call of Ref", Drift: expression.Live},
	} {
		got := scopeOf().Evaluate(parse(written))
		if why, drift := expression.WhyUnknown(got), expression.DriftOf(got); why != want.Why || drift != want.Drift {
			t.Errorf("%s: got %q and %v", written, why, drift)
		}
	}
}

func TestReadEvaluatesAgainWithWhatTheCloudSays(t *testing.T) {
	s := scopeOf("parameters: {p: {type: comma_delimited_list}}")
	far := s.Evaluate(parse("{get_attr: [far, a]}"))
	s.Pass(value.MapOf("p", far))
	for written, want := range map[string]string{
		"{k: {list_join: ['-', {str_split: [',', {get_attr: [far, a]}]}]}}": "{k: a-b}",
		"{get_param: [p, 1]}": "b",
		"{list_join: [{get_attr: [far, a]}, [{get_param: 'OS::stack_id'}]]}": unknown,
		"{yaql: {expression: $, data: {get_attr: [far, a]}}}":                unknown,
	} {
		got := s.Evaluate(parse(written))
		check(t, got, unknown)
		check(t, s.Read(got), want)
	}
}

func TestTheBudgetStopsAValueThatDoubles(t *testing.T) {
	for _, doubling := range []string{
		"[{get_param: p}, {get_param: p}]",
		"[{list_join: ['', [{get_param: [p, 0]}, {get_param: [p, 0]}]]}]",
		"[{str_replace: {template: {get_param: [p, 0]}, params: {a: aa}}}]",
		"{list_concat: [{get_param: p}, {get_param: p}]}",
		"{repeat: {for_each: {A: {get_param: p}, B: [a, a]}, template: A}}",
		"{repeat: {for_each: {a: [aa]}, template: {get_param: [p, 0]}}}",
	} {
		budget, template, v := expression.Fraction(1000), valuetest.Map("parameters: {p: {type: json}}"), parse("[a]")
		limit := budget.Run(func() {
			for range 22 {
				s := expression.Scope{Budget: budget, Template: template, Given: value.MapOf("p", v)}
				v = s.Evaluate(parse(doubling))
			}
		})
		if limit != "512 MiB of values" {
			t.Errorf("%s: got %q", doubling, limit)
		}
	}
}

func TestTheBudgetStopsAtEachLimit(t *testing.T) {
	deep := func(function string) any {
		return parse(strings.Repeat("{"+function+": ", 20) + "true" + strings.Repeat("}", 20))
	}
	for want, works := range map[string][]func(*expression.Scope){
		"": {(*expression.Scope).AddResource},
		"100000 resources": {func(s *expression.Scope) {
			for range 11 {
				s.AddResource()
			}
		}},
		"100000 values that wait on one another": {
			func(s *expression.Scope) { s.Evaluate(deep("k")) },
			func(s *expression.Scope) { s.Condition(deep("not")) },
		},
	} {
		for _, work := range works {
			s := scopeOf()
			s.Budget = expression.Fraction(10_000)
			if got := s.Run(func() { work(s) }); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestTheBudgetLetsOtherPanicsThrough(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "a bug" {
			t.Errorf("got %v", cause)
		}
	}()
	new(expression.Budget).Run(func() { panic("a bug") })
}
