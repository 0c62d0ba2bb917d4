package engine_test

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

const password = `pa55 "word"`

type observer func(ctx context.Context, run *engine.Run) (engine.Plan, error)

// task is an engine.Task made of functions.
type task struct {
	prepare func(ctx context.Context, run *engine.Run) error
	observe observer
	// guard is nil for a task without the option prevent.
	guard *engine.Guard
}

func (t *task) Options() option.Set {
	options := option.Set{{Name: "password", Into: new(string), Secret: true}}
	if t.guard != nil {
		options = append(options, t.guard.Option())
	}
	return options
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) error {
	if t.prepare == nil {
		return nil
	}
	return t.prepare(ctx, run)
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	return t.observe(ctx, run)
}

func execute(t *testing.T, check bool, observe observer) engine.Outcome {
	return executeTask(t, check, "", &task{observe: observe})
}

// executeTask runs a task on a fake clock, with a password besides the arguments.
func executeTask(t *testing.T, check bool, arguments string, task *task) (out engine.Outcome) {
	args, err := value.ParseMap([]byte(arguments))
	if err != nil {
		t.Fatal(err)
	}
	args.Set("password", password)
	synctest.Test(t, func(t *testing.T) {
		out = engine.Execute(t.Context(), runenv.New(new(files.Reader), nil), engine.Job{Task: task, Args: args}, check)
	})
	return out
}

// service answers with each status in turn, then with the last, and counts the requests.
type service struct {
	statuses []int
	requests atomic.Int32
}

func serve(statuses ...int) *service { return &service{statuses: statuses} }

func (s *service) send(ctx context.Context, method string) error {
	client := transporttest.Client(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(s.statuses[min(int(s.requests.Add(1)), len(s.statuses))-1])
	})
	_, err := transport.Do(ctx, client, transport.Request{Method: method, URL: "http://service.test"})
	return err
}

// writer is a plan that sends one write.
func (s *service) writer() engine.Plan {
	return engine.Plan{
		Subject: "Thing", Verb: "made", Changes: []engine.Change{{Field: "size", New: "1"}},
		Apply: func(ctx context.Context) error { return s.send(ctx, http.MethodPut) },
	}
}
