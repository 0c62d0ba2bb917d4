package mask_test

import (
	"testing"

	"tenon/shared/mask"
	"tenon/shared/value"
)

func TestText(t *testing.T) {
	var secrets mask.Secrets
	secrets.Add([]any{"abcdefgh", "efghijkl", "lab", "é'\nline two", true, "", mask.Stars})
	for text, want := range map[string]string{
		"xabcdefghijklx":          "x******x",
		"YWJjZGVmZ2g=":            "******",
		"'lab' is no label":       "'******' is no label",
		"stack lab-web":           "stack lab-web",
		`"\u00e9'\nline two"`:     `"******"`,
		`'é\'\nline two'`:         `'******'`,
		"%C3%A9%27%0Aline+two":    "******",
		"True and nothing secret": "True and nothing secret",
	} {
		if got := secrets.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestValue(t *testing.T) {
	var secrets mask.Secrets
	secrets.Add([]any{"hunter22", "5", value.Int(12345678)})
	got := secrets.Value([]any{
		"a hunter22", mask.Verbatim{Value: "hunter22"}, "5", mask.Message("got 5"), value.Int(12345678), value.Number("NaN"),
	})
	if want := `["a ******", "hunter22", "5", "got ******", "******", "NaN"]`; string(value.JSON(got)) != want {
		t.Errorf("got %s", value.JSON(got))
	}
}

func TestPairShowsWhichSecretChanged(t *testing.T) {
	old, wanted := mask.Pair(
		value.MapOf("open", "1", "same", "a", "rotated", "b", "gone", "c"),
		value.MapOf("open", "2", "same", "a", "rotated", "x", "new", "d"),
		func(key string) bool { return key != "open" },
	)
	want := `[{"open": "1", "same": "******", "rotated": "******", "gone": "******"}, ` +
		`{"open": "2", "same": "******", "rotated": "****** (changed)", "new": "******"}]`
	if got := string(value.JSON([]any{old, wanted})); got != want {
		t.Errorf("got %s", got)
	}
}
