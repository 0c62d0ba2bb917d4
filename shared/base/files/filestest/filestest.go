// Package filestest serves files from memory, for unit tests.
package filestest

import (
	"io/fs"
	"strings"

	"tenon/shared/base/files"
)

// Server holds the content of each file by its URL, which starts with mem://.
type Server map[files.Location]string

// Reader returns a reader whose file server is s.
func (s Server) Reader() *files.Reader { return &files.Reader{Server: s} }

// Scheme is "mem".
func (Server) Scheme() string { return "mem" }

// Name is "the test".
func (Server) Name() string { return "the test" }

// Read returns fs.ErrNotExist for a file that s does not hold.
func (s Server) Read(file files.Location) ([]byte, error) {
	content, found := s[file]
	if !found {
		return nil, fs.ErrNotExist
	}
	return []byte(content), nil
}

// List names the files that are directly in a folder, in no order.
func (s Server) List(folder files.Location) (names []string, err error) {
	for file := range s {
		if name, within := strings.CutPrefix(string(file), string(folder.Folder())); within && !strings.Contains(name, "/") {
			names = append(names, name)
		}
	}
	return names, nil
}
