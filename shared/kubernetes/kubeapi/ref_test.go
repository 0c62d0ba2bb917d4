package kubeapi

import (
	"strings"
	"testing"
)

func TestCheckName(t *testing.T) {
	for name, isValid := range map[string]bool{
		"a": true, "a-1.b": true, strings.Repeat("a", 253): true,
		"": false, "A": false, "-a": false, "a.": false, "..": false, "a/b": false, "a?b": false, "a\n": false, strings.Repeat("a", 254): false,
	} {
		if err := CheckName("name", name); (err == nil) != isValid {
			t.Errorf("%q: got %v", name, err)
		}
	}
}
