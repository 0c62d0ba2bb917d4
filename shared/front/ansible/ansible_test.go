package ansible_test

import (
	"errors"
	"slices"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
)

func TestReadSeparatesAnsiblesKeysFromTheUsers(t *testing.T) {
	got := ansible.Read(value.MapOf("name", "a", "_ansible_check_mode", "True", "_ansible_diff", false, "_tenon_search_path", []any{"/roles"}))
	if !got.Check || got.Diff || !got.FromAnsible || !slices.Equal(got.SearchPath, []string{"/roles"}) || !slices.Equal(got.Args.Keys(), []string{"name"}) {
		t.Errorf("from Ansible: %+v", got)
	}
	if got := ansible.Read(value.MapOf("_other", "a")); got.Check || got.FromAnsible || !got.Args.Has("_other") {
		t.Errorf("from a person: %+v", got)
	}
}

func TestResult(t *testing.T) {
	changed := engine.Outcome{
		Changed: true, Message: "Done.", Detail: "Plan.", Warnings: []string{"Careful."}, Returned: value.MapOf("id", "1"),
		Changes: []engine.Change{{Field: "script", Old: "one line\n", New: []any{"a\nb"}}, {Field: "gone", Old: "x"}},
	}
	const verdict = `{"changed": true, "msg": "Done.", "warnings": ["Careful."], `
	for want, got := range map[string]*value.Map{
		`{"changed": false, "msg": "no", "failed": true}`: ansible.Result(engine.Failure(errors.New("no")), true),
		verdict + `"id": "1"}`:                            ansible.Result(changed, false),
		verdict + `"diff": {"before": {"script": "one line\n", "gone": "x"}, "after": {"script": [["a", "b"]]}, ` +
			`"prepared": "Plan."}, "id": "1"}`: ansible.Result(changed, true),
	} {
		if string(value.JSON(got)) != want {
			t.Errorf("got  %s\nwant %s", value.JSON(got), want)
		}
	}
}
