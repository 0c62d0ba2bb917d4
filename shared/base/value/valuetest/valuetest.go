// Package valuetest lets a unit test write its documents as YAML.
package valuetest

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"tenon/shared/base/value"
)

// Map reads a test's own YAML. The keys of later documents replace those of earlier ones.
func Map(documents ...string) *value.Map {
	merged := value.MapOf()
	for _, document := range documents {
		parsed, err := value.ParseMap([]byte(document))
		if err != nil {
			panic(fmt.Sprintf("%v in the test's YAML: %s", err, document))
		}
		merged.Update(parsed)
	}
	return merged
}

// At returns the part of a value that a path in gjson's syntax selects, or nil.
func At(v any, path string) any {
	part, _ := value.ParseJSON([]byte(gjson.GetBytes(value.JSON(v), path).Raw)) // No match is empty text.
	return part
}

// Equal checks a value against the one that is wanted, which is given as YAML.
func Equal(t *testing.T, got any, want string) {
	t.Helper()
	wanted, err := value.Parse([]byte(want))
	if err != nil {
		t.Fatalf("%v in the test's YAML: %s", err, want)
	}
	if !value.Equal(At([]any{got}, "0"), wanted) {
		t.Errorf("got  %s\nwant %s", value.JSON(got), value.JSON(wanted))
	}
}

// EqualAt checks the part of a value that At selects. The wanted value is null if nothing should match.
func EqualAt(t *testing.T, v any, path, want string) {
	t.Helper()
	Equal(t, At(v, path), want)
}
