package digest_test

import (
	"testing"

	"tenon/shared/openstack/heat/stack/digest"
)

func FuzzRecord(f *testing.F) {
	for _, seed := range []string{`{"format": 1, "all": "s$k", "each": {"p": "s$k"}}`, `{"format": 1, "each": {"p": [1]}}`, `{"format": 2}`, ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		record := digest.Parse(text)
		if again := digest.Parse(record.String()); again.String() != record.String() {
			t.Errorf("%s read back as %s", record, again)
		}
		if record.Check(map[string]string{"p": "never recorded"})["p"] == digest.Same {
			t.Errorf("%s matches a secret that it was never given", record)
		}
	})
}
