package secrettask

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestEnvFileReadsBackHoweverItIsSaved(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 500 {
		end := pick("\n", "\r\n", "\r")
		file, want := pick("", "\ufeff"), ""
		for i := range 4 {
			text := pick("", "a=b", "é", "$HOME", `\n`, "#x", `"q"`, " ") + pick("", "=", "z")
			file += pick("", end, "# note"+end) + pick("", "  ", "export ") + fmt.Sprintf("K%d=%s%s", i, text, end)
			want += fmt.Sprintf("K%d %q,", i, text)
		}
		entries, err := parseEnvFile([]byte(strings.TrimSuffix(file, pick("", end))))
		got := ""
		for _, entry := range entries {
			got += fmt.Sprintf("%s %q,", entry.key, entry.text)
		}
		if err != nil || got != want {
			t.Fatalf("%q: got %s, %v", file, got, err)
		}
	}
}

func TestBadLineIsNamedButNotQuoted(t *testing.T) {
	for _, line := range []string{"s3cret", "KEY = s3cret", "=s3cret", "s3/cret=="} {
		_, err := parseEnvFile([]byte("A=1\n" + line))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2 ") || strings.Contains(err.Error(), "s3") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
