package glob_test

import (
	"testing"

	"tenon/shared/base/glob"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{
		{"db", "db", true},
		{"db", "DB", false},
		{"db", "db2", false},
		{"web/*", "web/0/server", true},
		{"*/server", "web/0/port", false},
		{"web?0", "web/0", true},
		{"OS::Nova::*", "OS::Nova::Server", true},
		{"node[0-2]", "node1", true},
		{"node[!0-2]", "node1", false},
		{"node[!0-2]", "node3", true},
		{"node[0", "anything", true},
	} {
		if got := glob.Match(c.pattern, c.text); got != c.want {
			t.Errorf("%s against %s: got %t", c.text, c.pattern, got)
		}
	}
}
