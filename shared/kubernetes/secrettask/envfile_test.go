package secrettask

import (
	"encoding/base64"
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

func TestWrappedBase64IsNeverSplitInSilence(t *testing.T) {
	random := rand.NewChaCha8([32]byte{9})
	for i := range 5000 {
		width := []int{64, 76}[i%2]
		secret := make([]byte, width/4*3+1+i%100)
		_, _ = random.Read(secret) // It never fails.
		file, text := "KEY=", base64.StdEncoding.EncodeToString(secret)
		for ; len(text) > width; text = text[width:] {
			file += text[:width] + "\n"
		}
		entries, err := parseEnvFile([]byte(file + text))
		if err == nil && !entries[1].mayEndBase64 || err != nil && len(text) > 4 && strings.Contains(err.Error(), text[:4]) {
			t.Fatalf("%q: got %+v, %v", file+text, entries, err)
		}
	}
}

func TestAnEmptyKeyAfterBase64IsKept(t *testing.T) {
	for _, line := range []string{"API=", "SMTP_HOST=", "logPaths=", "logTags=", "VERSION=", "\nc2Vjb25k0w==", "c2Vjb25=x"} {
		if entries, err := parseEnvFile([]byte("KEY=" + strings.Repeat("Zm9v", 16) + "\n" + line)); len(entries) != 2 {
			t.Errorf("%q: %v", line, err)
		}
	}
}
