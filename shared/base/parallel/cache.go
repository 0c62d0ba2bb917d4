package parallel

import (
	"context"
	"sync"
)

// Cache computes the value for each key once, however many goroutines ask for it. It keeps an error
// too, so that a refused password is tried only once. The zero value is ready to use.
type Cache[K comparable, V any] struct{ entries sync.Map }

type entry[V any] struct {
	done  chan struct{}
	value V
	err   error
	// abandoned says that the context of the caller who computed it ended, so its error is not for others.
	abandoned bool
}

// Get returns the value for key, calling compute if it is the first to ask. It stops waiting for
// another caller's computation when ctx ends, and takes over if that caller gives up.
func (c *Cache[K, V]) Get(ctx context.Context, key K, compute func() (V, error)) (none V, _ error) {
	for {
		stored, exists := c.entries.LoadOrStore(key, &entry[V]{done: make(chan struct{})})
		e := stored.(*entry[V])
		if !exists {
			e.err = Try(func() (err error) { e.value, err = compute(); return err })
			if e.abandoned = e.err != nil && ctx.Err() != nil; e.abandoned {
				c.entries.Delete(key)
			}
			close(e.done)
			return e.value, e.err
		}
		select {
		case <-ctx.Done():
			return none, context.Cause(ctx)
		case <-e.done:
			if !e.abandoned {
				return e.value, e.err
			}
		}
	}
}

// Once is a Cache of a single value.
type Once[V any] struct{ cache Cache[struct{}, V] }

// Get returns the value, calling compute if it is the first to ask.
func (o *Once[V]) Get(ctx context.Context, compute func() (V, error)) (V, error) {
	return o.cache.Get(ctx, struct{}{}, compute)
}
