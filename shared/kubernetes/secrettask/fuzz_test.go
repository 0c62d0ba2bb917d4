package secrettask

import (
	"slices"
	"strings"
	"testing"

	"tenon/shared/kubernetes/dataobject"
)

func FuzzEnvFileReadsBack(f *testing.F) {
	for _, seed := range []string{"A=1\r\n# note\n export B= x=y \r", "\ufeffK=\"é\"", "export export=1", "A"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := parseEnvFile(data)
		if err != nil {
			return
		}
		written := ""
		for _, entry := range entries {
			if !dataobject.IsValidKey(entry.key) || strings.ContainsAny(entry.text, "\r\n") {
				t.Errorf("got %+v", entry)
			}
			written += entry.key + "=" + entry.text + "\n\n"
		}
		again, err := parseEnvFile([]byte(written))
		if err != nil || !slices.EqualFunc(entries, again, func(a, b envEntry) bool { return a.key == b.key && a.text == b.text }) {
			t.Errorf("%q read back as %v, %v", written, again, err)
		}
	})
}
