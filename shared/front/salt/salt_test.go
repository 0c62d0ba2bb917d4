package salt_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/salt"
)

// task reads a file if it is given one, and plans a change if its state is "present".
type task struct {
	name, state, file string
	credentials       *runenv.Credentials
}

func (t *task) Options() option.Set {
	return option.Set{{Name: "name", Into: &t.name}, {Name: "state", Into: &t.state}, {Name: "file", Into: &t.file}}.ForEveryState()
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) error {
	t.credentials = run.Credentials
	if t.file == "" {
		return nil
	}
	_, content, err := run.Files.Open(ctx, t.file)
	run.Return("content", string(content))
	return err
}

func (t *task) Observe(context.Context, *engine.Run) (engine.Plan, error) {
	plan := engine.Plan{Subject: "Thing", State: "is " + t.state, Verb: "made"}
	if t.state == "present" {
		plan.Changes = []engine.Change{{Field: "size", New: "big"}}
		plan.Apply = func(context.Context) error { return errors.New("applied") }
	}
	return plan, nil
}

func newTask() engine.Task { return new(task) }

func mapping(t *testing.T, text string) *value.Map {
	t.Helper()
	parsed, err := value.ParseMap([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestCall(t *testing.T) {
	states := salt.States("thing", "a thing", newTask, nil)
	present, absent, list := states[0], states[1], salt.Lister("thing", "things", newTask, "content")
	absent.Ignored = "connection_"
	for name, c := range map[string]struct {
		function      salt.Function
		request, want string
		failed        bool
	}{
		"the function's name gives the state": {
			absent, `args: {name: a, state: present}`,
			`return: {name: a, result: true, changes: {}, comment: Thing is absent.}`, false,
		},
		"test mode": {
			present, `{args: {name: a}, test: true}`,
			`return: {name: a, result: null, changes: {size: {old: null, new: big}}, comment: Thing is set to be made.}`, false,
		},
		"a real run": {present, `args: {name: a}`, `return: {name: a, result: false, changes: {}, comment: applied}`, true},
		"an ignored argument": {
			absent, `args: {name: a, connection_user: x}`,
			`return: {name: a, result: true, changes: {}, comment: Thing is absent.,
			  warnings: ["connection_user is ignored, as it was in Salt's own module; use profile, cloud or auth."]}`, false,
		},
		"a file to fetch":     {present, `args: {file: "salt://a?saltenv=dev"}`, `lacks: {files: ["salt://a?saltenv=dev"]}`, false},
		"a fetched file":      {list, `{args: {file: "salt://a"}, files: {"salt://a": aGk=}}`, `return: hi`, false},
		"an empty file":       {list, `{args: {file: "salt://a"}, files: {"salt://a": ""}}`, `return: ""`, false},
		"a file that is gone": {list, `{args: {file: "salt://a"}, files: {"salt://a": null}}`, `error: "salt://a: no such file on Salt's file server"`, true},
		"Salt's own mask": {
			list, `args: {name: [{a: "**********"}]}`,
			`error: "option name holds the asterisks with which Salt masks a pillar value; in a slot, use pillar.raw in place of pillar.get"`, true,
		},
	} {
		answer, failed := c.function.Call(t.Context(), mapping(t, c.request), nil)
		got, want := value.JSON(answer), value.JSON(mapping(t, strings.ReplaceAll(c.want, "\t", " ")))
		if !slices.Equal(got, want) || failed != c.failed {
			t.Errorf("%s: got %s, failed %t", name, got, failed)
		}
	}
}

func TestKeystoneSettings(t *testing.T) {
	for request, want := range map[string]string{
		`settings: {keystone.user: null, keystone.tenant: ""}`:                   "none",
		`settings: {keystone.token: t, keystone.verify_ssl: false}`:              `Salt's keystone.* settings: {"token": "t", "verify": false}`,
		`settings: {keystone.password: p}`:                                       `Salt's keystone.* settings: {"password": "p", "username": "admin", "project_name": "admin"}`,
		`settings: {keystone.password: p, keystone.user: u, keystone.tenant: t}`: `Salt's keystone.* settings: {"password": "p", "project_name": "t", "username": "u"}`,
		`{args: {profile: x}, settings: {keystone.token: t}}`:                    `profile "x": {"token": "t"}`,
		`args: {profile: x}`: `profile "x": the minion's configuration, grains and pillar have no keystone.* keys under that name`,
	} {
		called := new(task)
		salt.Function{New: func() engine.Task { return called }, Settings: salt.Keystone}.Call(t.Context(), mapping(t, request), nil)
		got := "none"
		if c := called.credentials; c != nil && c.Err != nil {
			got = c.Origin + ": " + c.Err.Error()
		} else if c != nil {
			got = c.Origin + ": " + string(value.JSON(c.Settings))
		}
		if got != want {
			t.Errorf("%s gives %s", request, got)
		}
	}
}

func TestAStatesChangesHoldOnlyWhatDiffersAndNoFilesContent(t *testing.T) {
	got := salt.StateReturn("a", engine.Outcome{
		Changed: true, Message: "Done.", Detail: "Plan.\n",
		Changes: []engine.Change{
			{Field: "labels", Old: mapping(t, "{a: x, b: x}"), New: mapping(t, "{a: x, b: z}")},
			{Field: "files", New: "the content", Brief: &engine.Change{New: "the name"}},
		},
		Returned: mapping(t, "{name: other, state: list, outputs: {}}"),
	})
	want := mapping(t, `{name: a, result: true, comment: "Done.\nPlan.", outputs: {}, `+
		`changes: {labels: {old: {b: x}, new: {b: z}}, files: {old: null, new: the name}}}`)
	if !value.Equal(got, want) {
		t.Errorf("got %s", value.JSON(got))
	}
}
