package ansible_test

import (
	"errors"
	"slices"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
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
		`{"changed": false, "msg": "no", "failed": true}`: ansible.Result(engine.Failure(errors.New("no")), ansible.DiffToShow),
		verdict + `"id": "1"}`:                            ansible.Result(changed, ansible.NoDiff),
		verdict + `"diff": {"before": {"script": "one line\n", "gone": "x"}, "after": {"script": [["a", "b"]]}, ` +
			`"prepared": "Plan."}, "id": "1"}`: ansible.Result(changed, ansible.DiffToShow),
	} {
		if string(value.JSON(got)) != want {
			t.Errorf("got  %s\nwant %s", value.JSON(got), want)
		}
	}
}

func TestADocumentIsShownAsYAMLInItsOwnOrder(t *testing.T) {
	old, wanted := valuetest.Map("{a: 1, gone: 0, z: {b: 1, c: 1}}"), valuetest.Map("{z: {c: 2, b: 1}, a: 1}")
	out := engine.Outcome{Changes: []engine.Change{
		{Field: "template", Old: old, New: wanted, Form: engine.Document},
		{Field: "files", Old: value.MapOf(), New: value.MapOf("run.sh", "true\n"), Form: engine.Documents},
		{Field: "tags", New: "x"},
	}}
	const want = "--- before: template\n+++ after: template\n@@ -1,5 +1,4 @@\n z:\n-  c: 1\n+  c: 2\n   b: 1\n a: 1\n-gone: 0\n" +
		"--- before: files: run.sh\n+++ after: files: run.sh\n@@ -0,0 +1 @@\n+true\n"
	shown := ansible.Result(out, ansible.DiffToShow).Map("diff")
	if valuetest.Equal(t, shown.Get("after"), "{tags: x}"); shown.Text("prepared") != want {
		t.Errorf("got\n%s", shown.Text("prepared"))
	}
	valuetest.EqualAt(t, ansible.Result(out, ansible.DiffAsData), "diff.after.template.z.c", "2")
}
