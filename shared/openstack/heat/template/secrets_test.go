package template_test

import (
	"strings"
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/template"
)

func TestHiddenValuesAreSentAsTextWhereThatMeansTheSame(t *testing.T) {
	for _, c := range []struct{ declared, given, sent string }{
		{"type: json, hidden: true", "{a: [1]}", `'{"a": [1]}'`},
		{"type: json", "{a: [1]}", "{a: [1]}"},
		{"type: number, hidden: true", "1.5", "'1.5'"},
		{"type: comma_delimited_list, hidden: true", "[a, b]", "'a,b'"},
		{"type: comma_delimited_list, hidden: true", "[]", "''"},
		{"type: comma_delimited_list, hidden: true", "['a,b']", "['a,b']"},
		{"type: comma_delimited_list, hidden: true", "['']", "['']"},
		{"type: string, hidden: true", "null", "null"},
	} {
		top := valuetest.Map("{heat_template_version: rocky, parameters: {p: {" + c.declared + "}}}")
		sent, notText := template.WithHiddenAsText(valuetest.Map("parameters: {p: "+c.given+"}"), top)
		valuetest.Equal(t, sent, "parameters: {p: "+c.sent+"}")
		if isLeft := strings.HasPrefix(c.sent, "["); isLeft != (len(notText) == 1) {
			t.Errorf("%s: not text are %v", c.given, notText)
		}
	}
}
