package sahara_test

import (
	"strings"
	"testing"

	"tenon/shared/openstack/sahara"
)

func TestANameMustBeAHostName(t *testing.T) {
	for name, valid := range map[string]bool{
		strings.Repeat("a", 50): true, strings.Repeat("a", 51): false,

		"a": true, "Web-1": true, "a.b2.c": true,
		"": false, "1a": false, "a-": false, "a_b": false, "a.1": false, "a..b": false, "a\n": false,
	} {
		if err := sahara.CheckName(name); (err == nil) != valid {
			t.Errorf("%q: got %v", name, err)
		}
	}
}
