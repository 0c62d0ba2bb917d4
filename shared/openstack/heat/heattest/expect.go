package heattest

import (
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Succeeded checks that a task succeeded, whether it reports a change, and its whole message.
func Succeeded(t *testing.T, out engine.Outcome, changed bool, message string) {
	t.Helper()
	if out.Err != nil || out.Changed != changed || out.Message != message {
		t.Errorf("got  failed %t, changed %t: %s\nwant failed false, changed %t: %s", out.Err != nil, out.Changed, out.Message, changed, message)
	}
}

// Failed checks that a task failed, whether it reports a change, and a part of its message.
func Failed(t *testing.T, out engine.Outcome, changed bool, part string) {
	t.Helper()
	if out.Err == nil || out.Changed != changed || !strings.Contains(out.Message, part) {
		t.Errorf("got  failed %t, changed %t: %s\nwant failed true, changed %t: %s", out.Err != nil, out.Changed, out.Message, changed, part)
	}
}

// Changes maps each field that a task changed to its old and its new value.
func Changes(out engine.Outcome) *value.Map {
	changes := value.MapOf()
	for _, change := range out.Changes {
		changes.Set(change.Field, []any{change.Old, change.New})
	}
	return changes
}

// Hides checks that no part of an outcome shows a secret.
func Hides(t *testing.T, out engine.Outcome, secret string) {
	t.Helper()
	if shown := value.JSON([]any{out.Message, out.Detail, out.Warnings, out.Returned, Changes(out)}); strings.Contains(string(shown), secret) {
		t.Errorf("%s shows in %s", secret, shown)
	}
}

// Wrote checks the methods of all writes so far, as Writes lists them.
func (h *Heat) Wrote(t *testing.T, methods string) {
	t.Helper()
	if got := h.Writes(); got != methods {
		t.Errorf("got the writes %q, want %q", got, methods)
	}
}
