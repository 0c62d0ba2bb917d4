// Package engine is the one control flow of every module: prepare, observe, check the guard, then
// stop or apply, and report.
package engine

import (
	"context"
	"sync"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Task manages one object. It never learns whether it runs in check mode.
type Task interface {
	option.Group
	// Prepare validates the options, reads files and signs in. It is called once, and cannot write.
	Prepare(ctx context.Context, run *Run) error
	// Observe compares the current state with the desired one. It cannot write, and is called again
	// after a conflict or a write that got no clear answer.
	Observe(ctx context.Context, run *Run) (Plan, error)
}

// Plan is the differences that Observe found, and the write that would remove them.
type Plan struct {
	// Subject is what the task is about: "Stack web".
	Subject string
	// State completes the subject when there is nothing to do: "is deployed".
	State string
	// NotFound says that the task found nothing, which may also mean that it looked in the wrong project.
	NotFound bool
	// Verb says what Apply does to the subject: "created".
	Verb string
	// Notes are sentences that follow the verdict.
	Notes   []string
	Changes []Change

	// Apply writes. It is nil when nothing differs.
	Apply func(ctx context.Context) error
	// Forced says that Apply is planned even if nothing differs, so planning it again does not show
	// that an earlier write was lost.
	Forced bool
	// Impact works out what Apply does to each resource. The engine calls it if the task has the
	// option prevent. If it is nil, any rule of that option refuses Apply.
	Impact func(ctx context.Context) (Impact, error)
	// DryRun asks the service, without writing, whether it would accept Apply. It may be nil.
	DryRun func(ctx context.Context) error
	// Missing is a prerequisite that does not exist. It fails a real run, and is a warning in check
	// mode, where an earlier task may not have created it yet.
	Missing error
	// Cleanup runs on this host after a real run that succeeded. It may be nil.
	Cleanup func() error
}

// isConverged tells whether the object is as desired.
func (p Plan) isConverged() bool { return p.Apply == nil && p.Missing == nil }

// Change is one field that differs, with secrets already masked by position. Nil means absent.
type Change struct {
	Field    string
	Old, New any
	// Brief replaces the change in a report that leaves the host and must not hold files' contents.
	Brief *Change
}

// Run is what one task may use besides its options. It is safe for concurrent use.
type Run struct {
	*runenv.Env

	ledger   transport.Ledger
	mutex    sync.Mutex
	returned *value.Map
	shown    string
}

// Wrote tells whether the task has written, or may have.
func (r *Run) Wrote() bool { return r.ledger.State() != transport.NotWritten }

// Show sets a table that people see whether or not the task changes anything.
func (r *Run) Show(table string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.shown = table
}

// Return adds a key to the task's result, or replaces it.
func (r *Run) Return(key string, v any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.returned.Set(key, v)
}
