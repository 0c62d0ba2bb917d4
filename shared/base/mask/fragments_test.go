package mask_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

// escapeNonASCII writes each character that is not printable ASCII in a way of its own.
func escapeNonASCII(text string, escape func(r rune) string) (escaped string) {
	for _, r := range text {
		if quoted := strconv.Quote(string(r)); r < 0x80 {
			escaped += quoted[1 : len(quoted)-1]
		} else {
			escaped += escape(r)
		}
	}
	return escaped
}

var quotings = map[string]func(string) string{
	"as it is": func(text string) string { return text },
	"Python 3": func(text string) string { return escapeNonASCII(text, func(r rune) string { return string(r) }) },
	"Python 2": func(text string) string {
		return escapeNonASCII(text, func(r rune) string {
			if r <= 0xff {
				return fmt.Sprintf(`\x%02x`, r)
			}
			return strings.Trim(strconv.QuoteToASCII(string(r)), `"`)
		})
	},
	"JSON": func(text string) string {
		return escapeNonASCII(text, func(r rune) (escaped string) {
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped += fmt.Sprintf(`\u%04x`, unit)
			}
			return escaped
		})
	},
}

func TestAnyLongPartIsMaskedHoweverItIsQuoted(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(3, 4)), []rune("ABCDEFGH0123 :'\"\n\t\x1bä€😀")
	for range 300 {
		secret := make([]rune, 6+random.IntN(60))
		for i := range secret {
			secret[i] = letters[random.IntN(len(letters))]
		}
		start := random.IntN(len(secret) - 5)
		part := string(secret[start : start+6+random.IntN(len(secret)-start-5)])
		var secrets mask.Secrets
		secrets.AddQuotable("password", string(secret))
		for name, quote := range quotings {
			for _, quoted := range []string{quote(part), quotings["Python 3"](quote(part))} {
				// The backslashes before a part's first quote may stay.
				if got := secrets.Text(quoted + "; wrong"); strings.TrimLeft(got, `\`) != "******; wrong" {
					t.Errorf("%s: %q of %q became %q", name, quoted, string(secret), got)
				}
			}
		}
	}
}

func TestWhatIsNoFragment(t *testing.T) {
	var secrets mask.Secrets
	secrets.Add("never-quoted")
	secrets.AddQuotable("db_settings", valuetest.Map("{settings: a-long-value, private-key: 1}"))
	for text, want := range map[string]string{
		"never-quo":               "never-quo",
		"a-lon, -value":           "a-lon, ******",
		"db_settings has private": "db_settings has ******",
	} {
		if got := secrets.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestAnOutputIsMaskedOnlyInAFailure(t *testing.T) {
	var secrets mask.Secrets
	secrets.AddQuotable("login", "admin:Geheim77")
	result := value.MapOf("outputs", []any{mask.Output{Value: valuetest.Map("{Geheim77: [is Geheim77, 7]}")}})
	valuetest.Equal(t, secrets.Value(result), "outputs: [{Geheim77: [is Geheim77, 7]}]")
	valuetest.Equal(t, secrets.Failed(result), "outputs: [{'******': ['is ******', 7]}]")
}

func TestAnAnswerLosesFragmentsOnlyInAFailure(t *testing.T) {
	var secrets mask.Secrets
	secrets.AddQuotable("dsn", []any{"app:Geheim77@example.org", "pin"})
	result := []any{mask.Answer{Value: "pin for example.org"}, mask.Answer{Value: valuetest.Map("{a: Geheim77}")}}
	valuetest.Equal(t, secrets.Value(result), "['****** for example.org', {a: Geheim77}]")
	valuetest.Equal(t, secrets.Failed(result), "['****** for ******', {a: '******'}]")
}
