package mask_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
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

func TestExactlyTheSecretsAreMasked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(length int) (word string) {
		for range length {
			word += fmt.Sprint(random.IntN(2))
		}
		return word
	}
	for range 500 {
		var secrets mask.Secrets
		text := word(40)
		open := []byte(text)
		for range 8 {
			secret := word(6 + random.IntN(3))
			secrets.Add(secret)
			for i := range text {
				if strings.HasPrefix(text[i:], secret) {
					copy(open[i:], strings.Repeat("*", len(secret)))
				}
			}
		}
		if got := secrets.Text(text); strings.ReplaceAll(got, "*", "") != strings.ReplaceAll(string(open), "*", "") {
			t.Fatalf("%s became %s, want what %s leaves", text, got, open)
		}
	}
}

func TestANoBreakSpaceAsSecretHidesNothingElse(t *testing.T) {
	var secrets mask.Secrets
	secrets.Add("\u00a0")
	if got := secrets.Text("a, b"); got != "a, b" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkManySecrets(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var values []any
			for i := range size {
				values = append(values, fmt.Sprint("password number ", i))
			}
			for b.Loop() {
				var secrets mask.Secrets
				secrets.Add(values)
				secrets.Value(values)
			}
		})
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

func TestASecretThatRepeatsItselfIsMaskedWithinTheLimit(t *testing.T) {
	var secrets mask.Secrets
	secrets.LimitComparisons(1 << 20)
	secret := strings.Repeat("a", 1<<10)
	secrets.Add(secret)
	if got := secrets.Text("got " + strings.Repeat(secret, 4) + " back"); got != "got "+mask.Stars {
		t.Errorf("got %.40q", got)
	}
	if got := secrets.Text("other words"); got != "other words" {
		t.Errorf("got %q", got)
	}
}
