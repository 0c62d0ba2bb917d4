// Package parallel runs work in goroutines. A panic there becomes an error, because it would
// otherwise end the program without a result.
package parallel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// Limit is how many steps of one call run at once.
const Limit = 8

// gracePeriod is how long running steps may go on after one has failed. Steps often fail together,
// for one cause, and the wait keeps the reported error from depending on which was fastest.
const gracePeriod = time.Second

var errCancelled = errors.New("cancelled, because another request failed")

// All runs independent steps at once, as Each does.
func All(ctx context.Context, steps ...func(context.Context) error) error {
	return Each(ctx, steps, func(ctx context.Context, _ int, step func(context.Context) error) error { return step(ctx) })
}

// Each runs a step for every item at once. After a failure it starts no more steps, and cancels
// those that outlast the grace period. It returns the error of the first item in the list that failed.
func Each[T any](ctx context.Context, items []T, step func(context.Context, int, T) error) error {
	// The steps themselves report the end of ctx, so only a failure ends the group's context.
	group, failed := errgroup.WithContext(context.WithoutCancel(ctx))
	group.SetLimit(Limit)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	context.AfterFunc(failed, func() {
		if Sleep(ctx, gracePeriod) == nil {
			cancel(errCancelled)
		}
	})
	errs := make([]error, len(items))
	for i, item := range items {
		if failed.Err() != nil {
			break
		}
		group.Go(func() error {
			err := Try(func() error { return step(ctx, i, item) })
			if !errors.Is(context.Cause(ctx), errCancelled) {
				errs[i] = err
			}
			return err
		})
	}
	earliest := group.Wait()
	return cmp.Or(cmp.Or(errs...), earliest)
}

// Start makes a call in the background. The channel gives its error when it has ended.
func Start(call func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- Try(call) }()
	return done
}

// Await runs a call that cannot be cancelled, such as a read of a pipe, and abandons it when ctx ends.
func Await[T any](ctx context.Context, call func() (T, error)) (none T, _ error) {
	var result T
	done := Start(func() (err error) { result, err = call(); return err })
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case err := <-done:
		return result, err
	}
}

// Try makes a call, and turns its panic into an error.
func Try(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	return call()
}

// Sleep pauses, unless ctx ends first.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(pause):
		return nil
	}
}
