package kubetest

import (
	"context"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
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
	outcome := engine.Execute(ctx, runenv.New(s.Files.Reader(), nil), engine.Job{Task: task, Args: valuetest.Map(args)}, check)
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
	valuetest.Equal(r.t, gotBefore, before)
	valuetest.Equal(r.t, gotAfter, after)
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
