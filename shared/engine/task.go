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

// Guesser is a task that has something to say even when some of its inputs are not known yet.
type Guesser interface {
	// Guess takes the place of Prepare and Observe, and improves on the engine's plan for the worst.
	// unset names the options that could not be set.
	Guess(ctx context.Context, run *Run, worst Plan, unset []string) (Plan, error)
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
	// OnlyStarts says that the service is still at work when Apply returns, so the message says "is being" and not "was".
	OnlyStarts bool
	// Destroys is Delete or Replace if Apply does that to the subject, and both if it may do either.
	Destroys Actions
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
	// Basis says what the plan was made from. A task with the option expect_plan must give it.
	Basis func() Basis
	// Foresee returns the keys that Apply would change in the result. The engine calls it in place of Apply.
	// The impact is empty for a task without the option prevent. It may be nil.
	Foresee func(Impact) *value.Map
	// DryRun asks the service, without writing, whether it would accept Apply. It may be nil.
	DryRun func(ctx context.Context) error
	// Missing is a prerequisite that does not exist. It fails a real run, and is a warning in check
	// mode, where an earlier task may not have created it yet.
	Missing error
	// Cleanup runs on this host after a real run that succeeded. It may be nil.
	Cleanup func() error

	// Parts hands the work over to other tasks. The plan's other fields are then ignored.
	Parts *Parts
}

// isConverged tells whether the object is as desired.
func (p Plan) isConverged() bool { return p.Apply == nil && p.Missing == nil }

// Change is one field that differs, with secrets already masked by position. Nil means absent.
type Change struct {
	// Part names the part of a task that it belongs to, or is "".
	Part     string
	Field    string
	Old, New any
	Form     Form
	// Brief replaces the change in a report that leaves the host and must not hold files' contents.
	Brief *Change
}

// Form says what the sides of a change are.
type Form int

// A Document is a file of the user's, to be shown as it was written. Documents is a mapping of those by name.
const (
	Fields Form = iota
	Document
	Documents
)

// Run is what one task may use besides its options. It is safe for concurrent use.
type Run struct {
	*runenv.Env
	// Args is the arguments as given, for a task that passes them on to its parts.
	Args *value.Map
	// Forecasts holds what earlier tasks, which did not write, have left with Forecast. It is nil in a real run.
	Forecasts *value.Map
	// AwaitsWrites says that an earlier task has writes pending, so what this task needs may not exist yet.
	AwaitsWrites bool

	ledger    transport.Ledger
	mutex     sync.Mutex
	returned  *value.Map
	forecasts *value.Map
	shown     string
}

// Forecast tells the later tasks of a check run what a write would have done.
func (r *Run) Forecast(key string, v any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.forecasts.Set(key, v)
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
