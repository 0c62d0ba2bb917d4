package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tenon/shared/base/transport"
)

// maxTotal is the most that one task may read.
const maxTotal = 64 << 20

var (
	// ErrLacking means that Salt must fetch more, and call again. The Reader lists what.
	ErrLacking = errors.New("a file is yet to be fetched")

	errTooMuch  = fmt.Errorf("the task's files together pass the limit of %d MiB", maxTotal>>20)
	errNotSalt  = errors.New("salt:// works only from Salt")
	errNotThere = errors.New("no such file on Salt's file server")
)

// Reader reads the files of one run.
type Reader struct {
	// SearchPath is where a relative path is looked for, before the working directory.
	SearchPath []string
	// Salt is nil unless Salt is the caller.
	Salt *SaltFiles

	web   *http.Client
	total int
}

// SaltFiles is what Salt has fetched so far, with nil for what it could not find, and what it has
// not been asked for yet.
type SaltFiles struct {
	Files   map[Location][]byte
	Folders map[Location][]string

	LackedFiles, LackedFolders []string

	noted map[lack]bool
}

// lack is an entry of LackedFiles or LackedFolders.
type lack struct {
	list     *[]string
	location Location
}

func (s *SaltFiles) note(l lack) {
	if s.noted == nil {
		s.noted = map[lack]bool{}
	}
	if !s.noted[l] {
		s.noted[l], *l.list = true, append(*l.list, string(l.location))
	}
}

// Locate finds what a path or URL among a task's options means.
func (r *Reader) Locate(name string) (Location, error) {
	if name == "" {
		return "", errors.New("expected a file's path, got empty text")
	}
	if looksLikeContent(name) { // Not quoted: it may be a private key.
		return "", errors.New("expected a file's path, got what looks like a file's content")
	}
	if hasScheme.MatchString(name) {
		return parseURL(name)
	}
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		home, err := os.UserHomeDir()
		return Location(filepath.Join(home, rest)), err
	}
	for _, folder := range r.SearchPath {
		// Not joined first: that would take ../x out of a files/ folder that does not exist.
		if _, err := os.Stat(folder + "/" + name); err == nil && !filepath.IsAbs(name) {
			name = filepath.Join(folder, name)
			break
		}
	}
	absolute, err := filepath.Abs(name)
	return Location(absolute), err
}

var longBase64 = regexp.MustCompile(`^[A-Za-z0-9+][A-Za-z0-9+/]{99,}=*$`)

func looksLikeContent(name string) bool {
	return strings.Contains(name, "\n") || strings.Contains(name, "-----BEGIN") || longBase64.MatchString(name)
}

// Open locates and reads a file that an option names.
func (r *Reader) Open(ctx context.Context, name string) (Location, []byte, error) {
	location, err := r.Locate(name)
	if err != nil {
		return "", nil, err
	}
	data, err := r.Read(ctx, location)
	if errors.Is(err, fs.ErrNotExist) && len(r.SearchPath) > 0 && !IsAbsolute(name) {
		err = fmt.Errorf("%w (also looked for %s in %s)", err, name, strings.Join(r.SearchPath, ", "))
	}
	return location, data, err
}

// Read returns a file's bytes. The error names the file.
func (r *Reader) Read(ctx context.Context, location Location) (data []byte, err error) {
	switch {
	case r.total > maxTotal: // Refused below, unread.
	case location.IsLocal():
		data, err = readLocal(ctx, string(location))
	case location.IsWeb():
		data, err = r.readWeb(ctx, location)
	case r.Salt == nil:
		err = errNotSalt
	default:
		data, err = fromSalt(r.Salt, r.Salt.Files, location, &r.Salt.LackedFiles)
	}
	if r.total += len(data); len(data) > MaxSize {
		err = errTooLarge
	} else if r.total > maxTotal {
		err = errTooMuch
	}
	return data, naming(location, err)
}

// List names the plain files in a folder.
func (r *Reader) List(folder Location) (names []string, err error) {
	switch {
	case folder.IsLocal():
		names, err = listLocal(string(folder))
	case folder.IsWeb():
		err = errors.New("a URL cannot be listed as a folder")
	case r.Salt == nil:
		err = errNotSalt
	default:
		names, err = fromSalt(r.Salt, r.Salt.Folders, folder, &r.Salt.LackedFolders)
	}
	return names, naming(folder, err)
}

func naming(location Location, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", location, err)
}

func (r *Reader) readWeb(ctx context.Context, location Location) ([]byte, error) {
	if r.web == nil {
		r.web = transport.NewClient(transport.Transport(nil), 0)
		r.web.CheckRedirect = nil // No token travels with these requests, so they may follow anywhere.
	}
	reply, err := transport.Do(ctx, r.web, transport.Request{
		Method: http.MethodGet, URL: string(location), Header: http.Header{"Accept": {"*/*"}},
	})
	if refusal, ok := errors.AsType[*transport.Refusal](err); ok {
		refusal.Reason = ""
	}
	return reply.Body, err
}

func fromSalt[T any](salt *SaltFiles, fetched map[Location][]T, location Location, lacked *[]string) ([]T, error) {
	content, asked := fetched[location]
	switch {
	case !asked:
		salt.note(lack{lacked, location})
		return nil, ErrLacking
	case content == nil:
		return nil, errNotThere
	default:
		return content, nil
	}
}
