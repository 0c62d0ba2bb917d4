package template_test

import (
	"testing"

	"tenon/shared/openstack/heat/template"
)

func TestMayBeTemplate(t *testing.T) {
	for text, want := range map[string]bool{
		"# A comment\n---\n\n" + version:       true,
		"description: a\n" + version:           true,
		`{"heat_template_version": "wallaby"}`: true,
		"heat_templat_version: wallaby":        true,
		"resources: [\n" + version:             true,
		"\xff" + version:                       true,
		"template:\n  " + version:              false,
		"# " + version + "a: b":                false,
		"- a playbook":                         false,
		"resources: [":                         false,
		"":                                     false,
	} {
		if got := template.MayBeTemplate([]byte(text)); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
