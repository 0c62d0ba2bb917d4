package cli

import (
	"context"
	"os"
	"strings"
	"testing"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/front/salt"
)

// task always has something to change. Its Apply sends no request, so a real run reports no change.
type task struct {
	name, state string
	parts       []string
}

func (t *task) Options() option.Set {
	return option.Set{
		{Name: "name", Into: &t.name, Required: true},
		{Name: "state", Into: &t.state},
		{Name: "parts", Into: &t.parts, Choices: []string{"lid", "leg", "top"}},
	}
}

func (*task) Prepare(context.Context, *engine.Run) error { return nil }

func (t *task) Observe(_ context.Context, run *engine.Run) (engine.Plan, error) {
	return engine.Plan{
		Subject: "Thing " + t.name, Verb: "made", Changes: []engine.Change{{Field: "size", New: "big"}},
		Apply: func(context.Context) error { run.Progress("applying"); return nil },
	}, nil
}

func newTask() engine.Task { return new(task) }

var modules = []module.Module{
	{Name: "thing", Summary: "Make a thing", New: newTask, Export: newTask, Salt: salt.States("thing", "a thing", newTask, nil)},
	{Name: "broken", New: func() engine.Task { panic("oops") }},
}

func TestCompletionOffersEachItemOfAList(t *testing.T) {
	p := program{modules: modules}
	for line, want := range map[string]string{
		"tenon thing parts=l":     "parts=lid\nparts=leg\n",
		"tenon thing parts=top,l": "parts=top,lid\nparts=top,leg\n",
	} {
		if got := p.complete(line); got != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestTheCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("args", []byte("name: b"), 0o600); err != nil {
		t.Fatal(err)
	}
	const pending = `{"changed": true, "msg": "Thing a is set to be made."`
	for _, c := range []struct {
		command, stdin string
		status         int
		stdout, stderr string
	}{
		{"tenon", "", 0, "Usage:", ""},
		{"tenon --version", "", 0, "tenon " + module.Version + "\n", ""},
		{"tenon list", "", 0, "thing\nbroken\n", ""},
		{"tenon doc thing", "", 0, "# thing\n\nMake a thing.", ""},
		{"tenon thing", "name: a", 0, `{"changed": false`, "applying\n"},
		{"tenon thing --check", "name: a", 0, pending + "}\n", ""},
		{"tenon thing --check args", "name: a", 0, `"Thing b is set`, ""},
		{"tenon --check --diff thing -", "name: a", 0, pending + `, "diff": {`, "--- before\n+++ after\n@@ -0,0 +1 @@\n+size: big\n"},
		{"tenon thing --check --format salt", "name: a", 0, `{"name": "a", "result": null`, ""},
		{"bin/thing --check", "name: a", 0, pending, ""},
		{"AnsiballZ_tenon.cloud.thing", "{name: a, _ansible_check_mode: true, _ansible_diff: true}", 0, pending + `, "diff": {`, ""},
		{"AnsiballZ_thing", "{name: a, _ansible_check_mode: false}", 0, `{"changed": false`, ""},
		{"tenon salt thing.present", "{args: {name: a}, test: true}", 0, `{"return": {"name": "a", "result": null`, ""},
		{"tenon salt thing.presnt", "", 1, `{"error": "unknown Salt function \"thing.presnt\"; did you mean`, ""},
		{"tenon thin", "", 1, `did you mean \"thing\"?", "failed": true}`, ""},
		{"tenon thing --chek", "", 1, "unknown flag: --chek; did you mean --check? ", ""},
		{"tenon thing --name a", "", 1, "unknown flag: --name; see tenon --help for the flags, and write a module's option as key=value", ""},
		{"tenon thing --format json", "", 1, "unknown format", ""},
		{"tenon thing --check name=c state=present", "name: a", 0, `"Thing c is set`, ""},
		{"tenon thing --check args name=d --detailed-exitcode", "", 2, `"Thing d is set`, ""},
		{"tenon thing name=a name=b", "", 1, "given twice", ""},
		{"tenon thing name=a two words", "", 1, "is not key=value, and is not the one file", ""},
		{"tenon thing name=a half", "", 1, "is not key=value, and is not the one file", ""},
		{"tenon export web cloud=lab", "", 1, "give a stack and a folder", ""},
		{"tenon thing name=a --format text", "", 0, "+size: big\nThing a is set to be made.\nThing a was", "applying\n"},
		{"tenon thing --help", "", 0, "  name (str)\n      Required.\n", ""},
		{"tenon export --help", "", 0, "has the stack.\n\nOptions:\n  state (str)\n", ""},
		{"tenon exprot", "", 1, `did you mean \"export\"?`, ""},
		{"tenon thing missing", "", 1, "reading the arguments: ", ""},
		{"tenon thing", "[a]", 1, "reading the arguments: standard input: ", ""},
		{"tenon thing --format salt", "{}", 1, `"result": false, "changes": {}, "comment": "option name is required"`, ""},
		{"tenon broken", "{}", 1, `please report it: oops", "failed": true}`, ""},
	} {
		var stdout, stderr strings.Builder
		p := program{modules: modules, stdin: strings.NewReader(c.stdin), stdout: &stdout, stderr: &stderr}
		status := p.run(t.Context(), strings.Fields(c.command))
		if status != c.status || !strings.Contains(stdout.String(), c.stdout) || stderr.String() != c.stderr {
			t.Errorf("%s: status %d\nstdout: %s\nstderr: %s", c.command, status, &stdout, &stderr)
		}
	}
}
