package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tenon/shared/base/parallel"
)

// MaxSize is the most that one file, or a task's arguments, may hold.
const MaxSize = 16 << 20

// A pipe opens once it has a writer. That writer may then be slow, as when it asks for a passphrase.
const (
	maxOpening = 10 * time.Second
	maxReading = 2 * time.Minute
)

var (
	errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)
	errNoWriter = fmt.Errorf("it did not open within the limit of %s; is it a pipe that nothing writes to?", maxOpening)
	errNoEnd    = fmt.Errorf("it did not end within the limit of %s", maxReading)
)

// ReadStream reads up to MaxSize. It stops when ctx ends, since a stream may never end.
func ReadStream(ctx context.Context, stream io.Reader) ([]byte, error) {
	return parallel.Await(ctx, func() ([]byte, error) {
		data, err := io.ReadAll(io.LimitReader(stream, MaxSize+1))
		if len(data) > MaxSize {
			return nil, errTooLarge
		}
		return data, err
	})
}

// ReadFile reads a file on this host, within the limits of size and time. The error names the file.
func ReadFile(ctx context.Context, path string) ([]byte, error) {
	data, err := readLocal(ctx, path)
	return data, withLocation(Location(path), err)
}

// CheckSize refuses files that are too large or endless, before a library reads them with no limit.
// The library reports any other problem. A pipe is not checked, since it can be read only once.
func CheckSize(ctx context.Context, paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe == 0 {
			if _, err := ReadFile(ctx, path); errors.Is(err, errTooLarge) || ctx.Err() != nil {
				return err
			}
		}
	}
	return nil
}

// IsPastLimit tells whether a file was refused for its size or for the time that it took.
func IsPastLimit(err error) bool {
	return errors.Is(err, errTooLarge) || errors.Is(err, errTooMuch) || errors.Is(err, errNoWriter) || errors.Is(err, errNoEnd)
}

func readLocal(ctx context.Context, path string) ([]byte, error) {
	opening, cancel := context.WithTimeoutCause(ctx, maxOpening, errNoWriter)
	defer cancel()
	file, err := parallel.Await(opening, func() (*os.File, error) { return os.Open(path) })
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reading, cancel := context.WithTimeoutCause(ctx, maxReading, errNoEnd)
	defer cancel()
	return ReadStream(reading, file)
}

func listLocal(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil && info.Mode().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
