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

	"tenon/shared/base/transport"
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

// ReadStream reads up to MaxSize. It gives way to ctx, since a stream may never end.
func ReadStream(ctx context.Context, stream io.Reader) ([]byte, error) {
	return await(ctx, func() ([]byte, error) {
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
	return data, naming(Location(path), err)
}

// CheckSize refuses files that are too large or endless, before a library reads them with no limit.
// Any other fault is the library's to report. A pipe is let through, since it can be read only once.
func CheckSize(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe == 0 {
			if _, err := ReadFile(context.Background(), path); errors.Is(err, errTooLarge) {
				return err
			}
		}
	}
	return nil
}

// IsPastLimit tells a file that was refused from one that could not be read.
func IsPastLimit(err error) bool {
	return errors.Is(err, errTooLarge) || errors.Is(err, errTooMuch) || errors.Is(err, errNoWriter) || errors.Is(err, errNoEnd)
}

func readLocal(ctx context.Context, path string) ([]byte, error) {
	opening, cancel := context.WithTimeoutCause(ctx, maxOpening, errNoWriter)
	defer cancel()
	file, err := await(opening, func() (*os.File, error) { return os.Open(path) })
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reading, cancel := context.WithTimeoutCause(ctx, maxReading, errNoEnd)
	defer cancel()
	return ReadStream(reading, file)
}

// await leaves a call behind when ctx ends, as a system call on a file cannot be cancelled.
func await[T any](ctx context.Context, call func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer transport.Recover(&err)
		result, err = call()
	}()
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case err := <-done:
		return result, err
	}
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
