package template_test

import (
	"strings"
	"testing"
)

func TestAReferenceIsDecodedOnlyIfItsLiteralFileIsMissing(t *testing.T) {
	for _, c := range []struct {
		reference string
		disk      tree
		want      string
	}{
		{"a%20b/d.txt", tree{"a b/d.txt": "decoded"}, "decoded"},
		{"HERE/caf%C3%A9", tree{"café": "decoded"}, "decoded"},
		{"a%20b/d.txt", tree{"a b/d.txt": "decoded", "a%20b/d.txt": "literal"}, "literal"},
		{"file:d.txt#part", tree{"d.txt": "as a URL"}, "as a URL"},
		{" d.txt", tree{"d.txt": "stripped"}, "stripped"},
		{"d#1", tree{"d": "cut", "d#1": "literal"}, "literal"},
		{"100%.txt", tree{"100%.txt": "literal"}, "literal"},
		{"a%20b/d.txt", tree{}, "a%20b/d.txt: no such file"},
		{"file://HERE/a%2520b", tree{"a b": "decoded twice"}, "a%20b: no such file"},
		{"%2FHERE/d.txt", tree{"d.txt": "absolute"}, "d.txt: no such file"},
	} {
		c.disk["top.yaml"] = version + "a: {get_file: '" + c.reference + "'}"
		in, err := load(t, c.disk)
		got := in.Files[in.Top.Template.Map("a").Text("get_file")].Text
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.reference, got, c.want)
		}
	}
}
