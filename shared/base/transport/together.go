package transport

import (
	"cmp"
	"fmt"
	"sync"
)

const maxParallel = 8

// Together runs independent steps at once, and returns the error of the first one listed that fails.
func Together(steps ...func() error) error {
	return Each(steps, func(_ int, step func() error) error { return step() })
}

// Each takes one step for all the items at once. A panic becomes an error, since in a goroutine it
// would end the program without a result.
func Each[T any](items []T, step func(int, T) error) error {
	errs := make([]error, len(items))
	slots := make(chan struct{}, maxParallel)
	var group sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			defer Recover(&errs[i])
			errs[i] = step(i, item)
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}

// Recover, when deferred, turns a panic into an error.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error, please report it: %v", cause)
	}
}
