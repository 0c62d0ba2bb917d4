package parallel

import "sync"

// Cache computes the value for each key once, however many goroutines ask for it. It keeps an error
// as it keeps a value. The zero value is ready to use.
type Cache[K comparable, V any] struct{ entries sync.Map }

// An entry's readers wait on a channel, because a test's fake clock stops while one waits for a mutex.
type entry[V any] struct {
	done  chan struct{}
	value V
	err   error
}

// Get returns the value for key, calling compute if it is the first to ask.
func (c *Cache[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	stored, asked := c.entries.LoadOrStore(key, &entry[V]{done: make(chan struct{})})
	e := stored.(*entry[V])
	if !asked {
		e.err = Try(func() (err error) { e.value, err = compute(); return err })
		close(e.done)
	}
	<-e.done
	return e.value, e.err
}

// Once is a Cache of a single value.
type Once[V any] struct{ cache Cache[struct{}, V] }

// Get returns the value, calling compute if it is the first to ask.
func (o *Once[V]) Get(compute func() (V, error)) (V, error) { return o.cache.Get(struct{}{}, compute) }
