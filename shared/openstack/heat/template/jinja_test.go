package template_test

import (
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
	"tenon/shared/openstack/heat/template"
)

func TestJinjaIsNamedOnlyWhereItMayBeTheCause(t *testing.T) {
	const laterFault = version + "a: '{{ b }}'\nc: d: e\n"
	for _, c := range []struct {
		name, text string
		isJinja    bool
	}{
		{"t.yaml", version + "resources:\n{% for a in b %}\n", true},
		{"t.yaml", version + "a: 1\r\nb: 2\rc: {{ d }}\n", true},
		{"t.yaml", version + "a: {{ b }}-c\n", true},
		{"t.yaml", version + "{# A note. #}\n", true},
		{"t.yaml", "{% extends 'base' %}\n", true},
		{"t.yaml.j2", laterFault, true},
		{"t.j2.yaml", laterFault, true},
		{"t.yaml", laterFault, false},
		{"t.yaml.j2", version + "c: d: e\n", false},
		{"t.yaml", "a: '{{ b }}'\n", false},
	} {
		server := filestest.Server{files.Location("mem://" + c.name): c.text}
		_, err := template.Load(t.Context(), server.Reader(), template.Sources{Template: "mem://" + c.name})
		if err == nil || strings.Contains(err.Error(), "Jinja") != c.isJinja {
			t.Errorf("%s holding %q: got %v", c.name, c.text, err)
		}
	}
}
