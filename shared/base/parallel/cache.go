package parallel

import "sync"

// Cache computes the value for each key once, however many goroutines ask for it. It keeps an error
// as it keeps a value. The zero value is ready to use.
type Cache[K comparable, V any] struct{ entries sync.Map }

// Get returns the value for key, calling compute if it is the first to ask.
func (c *Cache[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	entry, _ := c.entries.LoadOrStore(key, sync.OnceValues(compute))
	return entry.(func() (V, error))()
}

// Once is a Cache of a single value.
type Once[V any] struct{ cache Cache[struct{}, V] }

// Get returns the value, calling compute if it is the first to ask.
func (o *Once[V]) Get(compute func() (V, error)) (V, error) { return o.cache.Get(struct{}{}, compute) }
