package saharatest

import (
	"context"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
)

// NewTask makes a module's task for a cloud.
type NewTask func(sahara.Connector) engine.Task

// Result is the outcome of a task, and what the task wrote.
type Result struct {
	engine.Outcome
	// Writes has each write that the server carried out, as "METHOD /path BODY".
	Writes []string

	t *testing.T
}

// Run runs a task, whose arguments are given as YAML.
func (s *Server) Run(ctx context.Context, newTask NewTask, args string) Result {
	return s.execute(ctx, newTask, args, false)
}

// Check is Run in check mode.
func (s *Server) Check(ctx context.Context, newTask NewTask, args string) Result {
	return s.execute(ctx, newTask, args, true)
}

func (s *Server) execute(ctx context.Context, newTask NewTask, args string, check bool) Result {
	s.writes = nil
	outcome := engine.Execute(ctx, runenv.New(new(files.Reader), nil), engine.Job{Task: newTask(s), Args: valuetest.Map(args)}, check)
	return Result{Outcome: outcome, Writes: s.writes, t: s.t}
}

// Expect fails the test unless the task ended with this message, after exactly these writes.
func (r Result) Expect(message string, writes ...string) {
	r.t.Helper()
	if r.Message != message {
		r.t.Errorf("message:\n got %s\nwant %s", r.Message, message)
	}
	if !slices.Equal(r.Writes, writes) {
		r.t.Errorf("writes:\n got %s\nwant %s", strings.Join(r.Writes, "\n     "), strings.Join(writes, "\n     "))
	}
}

// ExpectDiff fails the test unless the task reported these fields before and after, given as YAML.
func (r Result) ExpectDiff(before, after string) {
	r.t.Helper()
	gotBefore, gotAfter := engine.Sides(r.Changes)
	valuetest.Equal(r.t, gotBefore, before)
	valuetest.Equal(r.t, gotAfter, after)
}
