package option_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

type file struct{ Path string }

func (f *file) Options() option.Set { return option.Set{{Name: "path", Into: &f.Path, Required: true}} }

type sample struct {
	name, state string
	wait        bool
	timeout     int
	tags        []string
	parameters  *value.Map
	files       []file
	pin         int
}

func bind(t *testing.T, args string) (string, error) {
	var s sample
	given, err := value.ParseMap([]byte(args))
	if err != nil {
		t.Fatal(err)
	}
	err = option.Set{
		{Name: "name", Into: &s.name},
		{Name: "state", Into: &s.state, Default: "present", Choices: []string{"present", "absent"}},
		{Name: "wait", Into: &s.wait, Default: true},
		{Name: "timeout", Into: &s.timeout, Default: 60, Min: 1},
		{Name: "tags", Into: &s.tags, Aliases: []string{"tag"}},
		{Name: "parameters", Into: &s.parameters},
		{Name: "files", Into: &s.files},
		{Name: "pin", Into: &s.pin, Secret: true},
	}.Bind(given, new(mask.Secrets))
	return fmt.Sprintf("name=%s state=%s wait=%v timeout=%d tags=%#v parameters=%s files=%v",
		s.name, s.state, s.wait, s.timeout, s.tags, value.JSON(s.parameters), s.files), err
}

func TestCoercion(t *testing.T) {
	for args, want := range map[string]string{
		`{}`:                                   "state=present wait=true timeout=60 tags=[]string(nil)",
		`wait: null`:                           "wait=true",
		`wait: "No"`:                           "wait=false",
		`wait: 0`:                              "wait=false",
		`name: 5`:                              "name=5 ",
		`timeout: "5"`:                         "timeout=5 ",
		`timeout: 5.0`:                         "timeout=5 ",
		`tag: "a, b"`:                          `[]string{"a", "b"}`,
		`tags: '["a", 1]'`:                     `[]string{"a", "1"}`,
		`tags: ""`:                             `[]string{}`,
		`parameters: '{"a": [1]}'`:             `{"a": [1]}`,
		`parameters: "{'a': True}"`:            `{"a": true}`,
		`parameters: a=1, b="x, y" c=e=f`:      `{"a": "1", "b": "x, y", "c": "e=f"}`,
		`files: {path: a}`:                     "files=[{a}]",
		`files: '[{"path": "a"}, "path=b"]'`:   "files=[{a} {b}]",
		`{tag: [same], tags: [same], name: x}`: `[]string{"same"}`,
	} {
		if got, err := bind(t, args); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, %v; want %s", args, got, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for args, want := range map[string]string{
		`parametrs: {}`:              `unknown option "parametrs"; did you mean "parameters"?`,
		`zzzzzz: 1`:                  "choose from files, name,",
		`state: gone`:                `option state: expected one of present, absent, got "gone"`,
		`{wait: maybe, timeout: 0}`:  "got \"maybe\"\noption timeout: expected a number from 1",
		`timeout: 1.5`:               "a whole number",
		`timeout: 1.0e+99`:           "a number from 1 to",
		`name: [a]`:                  "expected text, got a list",
		`{tag: a, tags: b}`:          "tags and tag are one option",
		`parameters: ""`:             "got empty text",
		`parameters: just words`:     "got other text",
		`files: [{path: a}, {}]`:     "option files: item 2: option path is required",
		`pin: not-to-be-shown-again`: "option pin: expected a number, got text",
	} {
		if _, err := bind(t, args); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", args, err, want)
		}
	}
}
