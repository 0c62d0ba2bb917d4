// Package engine is the one control flow of every module: observe, plan, stop or apply, report.
package engine

import (
	"context"
	"errors"
	"fmt"

	"tenon/shared/base/files"
	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Task is one use of a module. It never learns whether it runs in check mode.
type Task interface {
	option.Group
	// Observe compares what is with what is wanted. It cannot write, and may be called again.
	Observe(ctx context.Context, run *Run) (Plan, error)
}

// ErrStale, from Apply, says that someone else wrote since Observe. The engine observes again.
var ErrStale = errors.New("someone else keeps changing it; run the task again")

// MissingError, from Rehearse, is a Plan's Missing that only the service's dry run could find.
type MissingError struct{ Err error }

func (m MissingError) Error() string { return m.Err.Error() }

// Plan is the differences that Observe found, and the step that would remove them.
type Plan struct {
	// Subject is what the task is about: "Stack web".
	Subject string
	// State completes the subject when there is nothing to do: "is deployed".
	State string
	// NotFound says that State rests on having found nothing.
	NotFound bool
	// Verb says what Apply does to the subject: "created".
	Verb string
	// Notes are sentences that follow the verdict.
	Notes   []string
	Changes []Change
	// Detail is lines that show the changes to people. It may be empty.
	Detail string

	// Apply writes. It is nil when nothing differs.
	Apply func(ctx context.Context) error
	// Regardless says that Apply would be due again however often it had run.
	Regardless bool
	// Rehearse asks the service, without writing, whether it would accept Apply. It may be nil.
	Rehearse func(ctx context.Context) error
	// Missing is a prerequisite that an earlier task would have made, had this been a real run.
	Missing error
	// Tidy runs on this host after a real run that succeeded. It may be nil.
	Tidy func() error
}

// Change is one field that differs, with secrets already masked by position. Nil is "not there".
type Change struct {
	Field    string
	Old, New any
	// Brief stands in where a report leaves the host and must not carry files' contents.
	Brief *Change
}

// Run is what a task may use besides its options.
type Run struct {
	Files   files.Reader
	Secrets mask.Secrets
	// Settings holds the keys of Salt's configuration that the function asked for.
	Settings *value.Map
	// OnProgress receives news as it happens. It may be nil.
	OnProgress func(line string)

	// Recheck verifies what the run took over from an earlier task, and returns ErrStale if that no
	// longer holds. It may be nil.
	Recheck func(ctx context.Context) error

	ledger   transport.Ledger
	returned *value.Map
	// warnings has them as its keys.
	warnings *value.Map
}

// Wrote tells whether the run has written, or may have.
func (r *Run) Wrote() bool { return r.ledger.Wrote.Load() || r.ledger.Unsure.Load() }

// Return adds a key to the result, or replaces it.
func (r *Run) Return(key string, v any) {
	if r.returned == nil {
		r.returned = value.MapOf()
	}
	r.returned.Set(key, v)
}

// Warn adds a warning to the result, once.
func (r *Run) Warn(format string, args ...any) {
	if r.warnings == nil {
		r.warnings = value.MapOf()
	}
	r.warnings.Set(fmt.Sprintf(format, args...), nil)
}

// Progress reports a line at once, to whoever is watching.
func (r *Run) Progress(format string, args ...any) {
	if r.OnProgress != nil {
		r.OnProgress(r.Secrets.Text(fmt.Sprintf(format, args...)))
	}
}
