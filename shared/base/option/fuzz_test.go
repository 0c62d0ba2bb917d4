package option_test

import (
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// coerce binds args to an option of each type, and returns the values as arguments again.
func coerce(args *value.Map) (*value.Map, error) {
	var s sample
	var raw any
	err := option.Set{
		{Name: "s", Into: &s.name},
		{Name: "b", Into: &s.wait},
		{Name: "i", Into: &s.timeout},
		{Name: "l", Into: &s.tags},
		{Name: "m", Into: &s.parameters, Default: value.MapOf(), Secret: true},
		{Name: "g", Into: &s.files},
		{Name: "r", Into: &raw},
	}.Bind(args, new(mask.Secrets))
	files := []any{}
	for _, f := range s.files {
		files = append(files, value.MapOf("path", f.Path))
	}
	return value.MapOf(
		"s", s.name, "b", s.wait, "i", value.Int(s.timeout), "l", value.ListOf(s.tags), "m", s.parameters, "g", files, "r", raw,
	), err
}

func FuzzCoercingTwiceChangesNothing(f *testing.F) {
	for _, seed := range []string{
		`{s: 5, b: "No", i: "5.0", l: "a, b"}`, `m: a=1, b="x, y"`, `g: '[{"path": "a"}, "path=b"]'`, `r: "{a: 1}"`, `{l: '["a", 1]', x: 1}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		args, err := value.ParseMap([]byte(text))
		if err != nil {
			return
		}
		once, err := coerce(args)
		if err != nil {
			return
		}
		if twice, err := coerce(once); err != nil || !value.Equal(once, twice) {
			t.Errorf("%s became %s, %v", value.JSON(once), value.JSON(twice), err)
		}
	})
}
