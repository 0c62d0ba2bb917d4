package salt

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"sync"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
)

var (
	errNotFromSalt = errors.New("salt:// works only from Salt")
	errNoSuchFile  = errors.New("no such file on Salt's file server")
)

// NoFileServer is the file server of the other fronts. It refuses every salt:// URL, and says why.
type NoFileServer struct{ scheme }

// Read fails.
func (NoFileServer) Read(files.Location) ([]byte, error) { return nil, errNotFromSalt }

// List fails.
func (NoFileServer) List(files.Location) ([]string, error) { return nil, errNotFromSalt }

type scheme struct{}

func (scheme) Scheme() string { return "salt" }
func (scheme) Name() string   { return "Salt" }

// fileServer serves the files and folders that the extension has sent, and notes those that it has not.
type fileServer struct {
	scheme
	files   fetched[byte]
	folders fetched[string]
}

func newFileServer(request *value.Map) (*fileServer, error) {
	server := new(fileServer)
	for address, v := range request.Map("files").All() {
		var content []byte
		if encoded, found := v.(string); found {
			var err error
			if content, err = base64.StdEncoding.DecodeString(encoded); err != nil {
				return nil, fmt.Errorf("reading %s from Salt: %w", address, err)
			}
		}
		server.files.add(address, content)
	}
	for address, v := range request.Map("folders").All() {
		var names []string
		if list, found := v.([]any); found {
			names = value.Only[string](list)
		}
		server.folders.add(address, names)
	}
	return server, nil
}

func (s *fileServer) Read(file files.Location) ([]byte, error) { return s.files.get(string(file)) }
func (s *fileServer) List(folder files.Location) ([]string, error) {
	return s.folders.get(string(folder))
}

// toFetch lists what a task asked for, and the extension has not sent.
func (s *fileServer) toFetch() *value.Map {
	return value.MapOf("files", s.files.notSent(), "folders", s.folders.notSent())
}

// fetched holds the contents of files or of folders, by URL.
type fetched[T any] struct {
	// sent has nil for what Salt could not find. It does not change while tasks run.
	sent map[string][]T
	// asked has the URLs that were asked for in vain as its keys.
	asked sync.Map
}

func (f *fetched[T]) add(address string, content []T) {
	if f.sent == nil {
		f.sent = map[string][]T{}
	}
	f.sent[address] = content
}

func (f *fetched[T]) get(address string) ([]T, error) {
	switch content, wasSent := f.sent[address]; {
	case !wasSent:
		f.asked.Store(address, nil)
		return nil, files.ErrNotFetched
	case content == nil:
		return nil, errNoSuchFile
	default:
		return content, nil
	}
}

func (f *fetched[T]) notSent() (addresses []string) {
	for address := range f.asked.Range {
		addresses = append(addresses, address.(string))
	}
	slices.Sort(addresses)
	return addresses
}
