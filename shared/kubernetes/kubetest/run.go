package kubetest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Result is the outcome of a task, and what the task wrote.
type Result struct {
	engine.Outcome

	t      *testing.T
	writes []string
}

// Apply runs a task, whose arguments are given as YAML.
func (s *Server) Apply(task engine.Task, args string) Result {
	return s.Execute(s.t.Context(), task, args, false)
}

// Check is Apply in check mode.
func (s *Server) Check(task engine.Task, args string) Result {
	return s.Execute(s.t.Context(), task, args, true)
}

// Execute is Apply or Check with the test's own context.
func (s *Server) Execute(ctx context.Context, task engine.Task, args string, check bool) Result {
	s.writes = nil
	outcome := engine.Execute(ctx, runenv.New(s.Files.Reader(), nil), engine.Job{Task: task, Args: Map(args)}, check)
	return Result{outcome, s.t, s.writes}
}

// Succeeded checks the task's whole message, and the writes that the server carried out.
func (r Result) Succeeded(message string, writes ...string) Result {
	r.t.Helper()
	if r.Err != nil || r.Message != message || !slices.Equal(r.writes, writes) {
		r.t.Errorf("got  failed %t, %q: %s\nwant failed false, %q: %s", r.Err != nil, r.writes, r.Message, writes, message)
	}
	return r
}

// Failed checks a part of the task's message, and the writes that the server carried out.
func (r Result) Failed(part string, writes ...string) Result {
	r.t.Helper()
	if r.Err == nil || !strings.Contains(r.Message, part) || !slices.Equal(r.writes, writes) {
		r.t.Errorf("got  failed %t, %q: %s\nwant failed true, %q: %s", r.Err != nil, r.writes, r.Message, writes, part)
	}
	return r
}

// HasDiff checks the changed fields before and after, which are given as YAML.
func (r Result) HasDiff(before, after string) Result {
	r.t.Helper()
	gotBefore, gotAfter := engine.Sides(r.Changes)
	Equal(r.t, gotBefore, "@this", before)
	Equal(r.t, gotAfter, "@this", after)
	return r
}

// Warned checks that the task gave exactly one warning for each of these parts, in order.
func (r Result) Warned(parts ...string) Result {
	r.t.Helper()
	if !slices.EqualFunc(r.Warnings, parts, strings.Contains) {
		r.t.Errorf("got the warnings %q, want %q", r.Warnings, parts)
	}
	return r
}

// Hides checks that no part of the outcome shows any of these texts.
func (r Result) Hides(secrets ...string) Result {
	r.t.Helper()
	before, after := engine.Sides(r.Changes)
	shown := string(value.JSON([]any{r.Message, value.ListOf(r.Warnings), r.Returned, before, after}))
	for _, secret := range secrets {
		if strings.Contains(shown, secret) {
			r.t.Errorf("%s shows in %s", secret, shown)
		}
	}
	return r
}

// Equal checks the part of a document that a path in gjson's syntax selects. The wanted value is
// given as YAML, and is null if nothing should match.
func Equal(t *testing.T, document *value.Map, path, want string) {
	t.Helper()
	got, _ := value.ParseJSON([]byte(gjson.GetBytes(value.JSON(document), path).Raw)) // No match is empty text.
	if wanted := Map("v: " + want).Get("v"); !value.Equal(got, wanted) {
		t.Errorf("%s:\ngot  %s\nwant %s", path, value.JSON(got), value.JSON(wanted))
	}
}

// Map parses a test's own YAML.
func Map(text string) *value.Map {
	parsed, err := value.ParseMap([]byte(text))
	if err != nil {
		panic(fmt.Sprintf("%v in the test's YAML: %s", err, text))
	}
	return parsed
}
