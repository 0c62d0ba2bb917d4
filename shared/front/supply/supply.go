// Package supply is how a front gives a task what only the front can read. The task's run says what it
// lacks, and the front fetches that into memory and starts the run again.
package supply

import (
	"encoding/base64"
	"fmt"
	"slices"
	"sync"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
)

// Store holds what a front has sent, and notes what it has not. It is safe for concurrent use.
type Store struct {
	// sent has a mapping for each kind of thing, such as "files". A null value means that the thing does not exist.
	sent *value.Map
	// notFound is the error for a file or folder that does not exist.
	notFound error

	mutex sync.Mutex
	lacks map[string][]string
}

// NewStore takes the part of a request that has what the front fetched.
func NewStore(sent *value.Map, notFound error) *Store {
	return &Store{sent: sent, notFound: notFound, lacks: map[string][]string{}}
}

// Get returns what was sent for a key, or else files.ErrNotFetched.
func (s *Store) Get(kind, key string) (any, error) {
	if s.sent.Map(kind).Has(key) {
		return s.sent.Map(kind).Get(key), nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lacks[kind] = append(s.lacks[kind], key)
	return nil, files.ErrNotFetched
}

// Bytes is Get for a kind that is sent in base64.
func (s *Store) Bytes(kind, key string) ([]byte, error) {
	encoded, err := found[string](s, kind, key)
	if err != nil {
		return nil, err
	}
	content, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, fmt.Errorf("the content that Ansible or Salt sent is not valid base64; check that the plugin and the binary have the same version: %w", err)
	}
	return content, nil
}

// Read returns a file's content.
func (s *Store) Read(file files.Location) ([]byte, error) { return s.Bytes("files", string(file)) }

// List names the plain files in a folder.
func (s *Store) List(folder files.Location) ([]string, error) {
	names, err := found[[]any](s, "folders", string(folder))
	return value.Only[string](names), err
}

func found[T any](s *Store, kind, key string) (T, error) {
	sent, err := s.Get(kind, key)
	typed, exists := sent.(T)
	if err == nil && !exists {
		err = s.notFound
	}
	return typed, err
}

// Lacks lists, by kind, the keys that were asked for, and had not been sent.
func (s *Store) Lacks() *value.Map {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	lacks := value.MapOf()
	for kind, keys := range s.lacks {
		lacks.Set(kind, value.ListOf(slices.Compact(slices.Sorted(slices.Values(keys)))))
	}
	return lacks
}
