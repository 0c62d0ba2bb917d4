package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tenon/shared/base/parallel"
)

// maxTotal is the most that one task may read. A file counts each time that it is read, since the task
// then holds another copy of it.
const maxTotal = 64 << 20

var (
	errTooMuch = fmt.Errorf("the task's files together pass the limit of %d MiB", maxTotal>>20)
	errVault   = errors.New("it is encrypted with Ansible Vault, which only Ansible's controller can decrypt; set files_from: controller")
)

// Reader reads a task's files. It is safe for concurrent use, and the zero value is ready to use.
type Reader struct {
	// SearchPath is where a relative path is looked for, before the working directory.
	SearchPath []string
	// Server is the front's file server. It may be nil.
	Server Server
	// Disk, if set, is where the paths that a task names are read, instead of on this host.
	Disk Disk
	// Render is applied to each file that an option names. It may be nil.
	Render func(Location, []byte) ([]byte, error)

	// first is the reader whose contents this one uses, or nil if it uses its own.
	first    *Reader
	contents parallel.Cache[Location, []byte]
	total    atomic.Int64
	// missing has, as its keys, the names of options' files that this host lacks.
	missing sync.Map
}

// Disk is another host's files, which only a front can reach.
type Disk interface {
	// Find returns the absolute path that a name among a task's options stands for.
	Find(name string) (Location, error)
	Read(file Location) ([]byte, error)
	List(folder Location) ([]string, error)
}

// ForTask returns a reader with a size limit of its own. The two read each file only once between
// them, so all tasks of a process see the same content.
func (r *Reader) ForTask() *Reader {
	return &Reader{SearchPath: r.SearchPath, Server: r.Server, Disk: r.Disk, Render: r.Render, first: cmp.Or(r.first, r)}
}

// OnHost returns a reader for the paths that this host's own settings name.
func (r *Reader) OnHost() *Reader {
	if r.Disk == nil && r.Render == nil {
		return r
	}
	return &Reader{SearchPath: r.SearchPath, Server: r.Server}
}

// Missing lists the paths among the tasks' options that this host lacks, as they were given.
func (r *Reader) Missing() (names []string) {
	for name := range cmp.Or(r.first, r).missing.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	return names
}

// Open locates and reads a file that an option names.
func (r *Reader) Open(ctx context.Context, name string) (Location, []byte, error) {
	location, err := r.Locate(name)
	if err != nil {
		return "", nil, err
	}
	data, err := r.Read(ctx, location)
	if errors.Is(err, fs.ErrNotExist) && r.Disk == nil && len(r.SearchPath) > 0 && !IsAbsolute(name) {
		err = fmt.Errorf("%w (also looked for %s in %s)", err, name, strings.Join(r.SearchPath, ", "))
	}
	if err == nil && r.Render != nil {
		data, err = r.Render(location, data)
		err = withLocation(location, err)
	}
	return location, data, err
}

// Read returns a file's bytes, which the caller must not alter. The error names the file.
func (r *Reader) Read(ctx context.Context, location Location) ([]byte, error) {
	if r.total.Load() > maxTotal {
		return nil, withLocation(location, errTooMuch)
	}
	data, err := r.fetchOnce(ctx, location)
	switch total := r.total.Add(int64(len(data))); {
	case len(data) > MaxSize:
		data, err = nil, errTooLarge
	case total > maxTotal:
		data, err = nil, errTooMuch
	case bytes.HasPrefix(data, []byte("$ANSIBLE_VAULT;")):
		data, err = nil, errVault
	}
	return data, withLocation(location, err)
}

// Lacks tells whether a file is known not to exist. Read reports any other problem.
func (r *Reader) Lacks(ctx context.Context, location Location) bool {
	_, err := r.fetchOnce(ctx, location)
	return errors.Is(err, fs.ErrNotExist)
}

func (r *Reader) fetchOnce(ctx context.Context, location Location) ([]byte, error) {
	return cmp.Or(r.first, r).contents.Get(ctx, location, func() ([]byte, error) { return r.fetch(ctx, location) })
}

func (r *Reader) fetch(ctx context.Context, location Location) ([]byte, error) {
	switch {
	case location.IsLocal() && r.Disk != nil:
		return r.Disk.Read(location)
	case location.IsLocal():
		return readLocal(ctx, string(location))
	case location.IsWeb():
		return readWeb(ctx, location)
	default:
		return r.Server.Read(location)
	}
}

// List names the plain files in a folder.
func (r *Reader) List(ctx context.Context, folder Location) (names []string, err error) {
	switch {
	case folder.IsLocal() && r.Disk != nil:
		names, err = r.Disk.List(folder)
	case folder.IsLocal():
		names, err = parallel.Await(ctx, func() ([]string, error) { return listLocal(string(folder)) })
	case folder.IsWeb():
		err = errors.New("a URL cannot be listed as a folder")
	default:
		names, err = r.Server.List(folder)
	}
	return names, withLocation(folder, err)
}

func withLocation(location Location, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", location, err)
}
