// Package runenv is the environment in which tasks run. The tasks of one process share their files,
// secrets, progress and connections, and each has its own warnings. It is safe for concurrent use.
package runenv

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"tenon/shared/base/files"
	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
)

// Env is one task's view of the environment.
type Env struct {
	*process
	Files *files.Reader
	// Credentials is set by a front that has connection settings of its own, before the task is prepared.
	Credentials *Credentials

	mutex sync.Mutex
	// warnings has the warnings as its keys, which keeps them in order and distinct.
	warnings       *value.Map
	deferredChecks []func(context.Context) error
}

// process is what all tasks share.
type process struct {
	Secrets *mask.Secrets
	// OnlyReadsFiles is set in a run that only finds out which files a task names. In such a run, a
	// client reads the files that its connection options name, and then fails with ErrOnlyFiles instead of connecting.
	OnlyReadsFiles bool

	shared        parallel.Cache[any, any]
	progressMutex sync.Mutex
	onProgress    func(line string)
}

// ErrOnlyFiles ends a task in a run that only reads its files.
var ErrOnlyFiles = errors.New("this run only reads the task's files")

// Credentials is the connection settings that a front found in its own configuration. A task uses
// them unless its options name a cloud or a cluster.
type Credentials struct {
	// Origin tells the user where they are from.
	Origin   string
	Settings *value.Map
	// IsChosen says that an option of the task chose them.
	IsChosen bool
	// Err is why they cannot be used, if they cannot.
	Err error
}

// New returns the environment of a process. onProgress may be nil.
func New(reader *files.Reader, onProgress func(line string)) *Env {
	return &Env{process: &process{Secrets: new(mask.Secrets), onProgress: onProgress}, Files: reader, warnings: value.MapOf()}
}

// ForTask returns the environment of one more task, which starts with the warnings given so far.
func (e *Env) ForTask() *Env {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return &Env{process: e.process, Files: e.Files.ForTask(), Credentials: e.Credentials, warnings: e.warnings.Clone()}
}

// Share returns the value that all tasks use for a key, such as a sign-in, and calls create for the
// first task that asks. As with context.WithValue, the key should have a type of the caller's own.
func Share[T any](ctx context.Context, e *Env, key any, create func() (T, error)) (T, error) {
	shared, err := e.shared.Get(ctx, key, func() (any, error) { return create() })
	result, _ := shared.(T) // A nil interface does not convert.
	return result, err
}

// Warn adds a warning to the task's result, once.
func (e *Env) Warn(format string, args ...any) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.warnings.Set(fmt.Sprintf(format, args...), nil)
}

// Warnings lists the task's warnings, not yet masked.
func (e *Env) Warnings() []string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return slices.Clone(e.warnings.Keys())
}

// ShowsProgress tells whether anyone may see Progress, and so whether it is worth a request.
func (e *Env) ShowsProgress() bool { return e.onProgress != nil }

// Progress shows a masked line at once, if the front shows progress.
func (e *Env) Progress(format string, args ...any) {
	if e.onProgress == nil {
		return
	}
	e.progressMutex.Lock()
	defer e.progressMutex.Unlock()
	e.onProgress(e.Secrets.Text(fmt.Sprintf(format, args...)))
}

// DeferCheck records a check that is not worth its request if the task finds nothing to change. An example is the
// check of a cached token, which returns a transport.ErrConflict if what the task has read with it may be wrong.
func (e *Env) DeferCheck(check func(context.Context) error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.deferredChecks = append(e.deferredChecks, check)
}

// RunDeferredChecks runs the checks that were recorded since its last call.
func (e *Env) RunDeferredChecks(ctx context.Context) error {
	e.mutex.Lock()
	checks := e.deferredChecks
	e.deferredChecks = nil
	e.mutex.Unlock()
	return parallel.All(ctx, checks...)
}
