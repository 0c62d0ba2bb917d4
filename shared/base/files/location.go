// Package files finds and reads users' files: on this host, at an http(s) URL, or on Salt's file server.
package files

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Location is where a file is: an absolute path, or an http, https or salt URL.
type Location string

const (
	saltScheme = "salt://"
	saltEnv    = "?saltenv="
)

var hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*://`)

// IsLocal tells whether the file is on this host.
func (l Location) IsLocal() bool { return !hasScheme.MatchString(string(l)) }

// IsWeb tells whether the location is an http(s) URL.
func (l Location) IsWeb() bool { return !l.IsLocal() && !l.isSalt() }

func (l Location) isSalt() bool { return strings.HasPrefix(string(l), saltScheme) }

// String leaves out the parts of a URL that can hold credentials.
func (l Location) String() string {
	address, err := url.Parse(string(l))
	if !l.IsWeb() || err != nil {
		return string(l)
	}
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}

// Base is the file's name without its folder.
func (l Location) Base() string {
	name, _, _ := strings.Cut(l.String(), saltEnv)
	return path.Base(name)
}

// IsAbsolute tells whether a reference means the same wherever it is written.
func IsAbsolute(reference string) bool {
	return hasScheme.MatchString(reference) || path.IsAbs(reference)
}

// Resolve finds what reference means when the file at l names it.
func (l Location) Resolve(reference string) (Location, error) {
	switch {
	case l.IsWeb():
		return l.resolveOnWeb(reference)
	case hasScheme.MatchString(reference):
		other, err := parseURL(reference)
		if l.isSalt() && other.isSalt() {
			other = l.inSameSaltEnv(string(other))
		}
		return other, err
	case l.isSalt():
		file, _, _ := strings.Cut(strings.TrimPrefix(string(l), saltScheme), saltEnv)
		if path.IsAbs(reference) {
			file = ""
		}
		if reference = path.Join(path.Dir(file), reference); strings.HasPrefix(reference+"/", "../") {
			return "", errors.New("it lies outside Salt's file roots")
		}
		return l.inSameSaltEnv(saltScheme + strings.TrimPrefix(reference, "/")), nil
	case filepath.IsAbs(reference):
		return Location(filepath.Clean(reference)), nil
	default:
		return Location(filepath.Join(filepath.Dir(string(l)), reference)), nil
	}
}

// Folder returns the location against which names inside the folder l resolve.
func (l Location) Folder() Location {
	name, _, _ := strings.Cut(string(l), saltEnv)
	return l.inSameSaltEnv(strings.TrimSuffix(name, "/") + "/")
}

func (l Location) inSameSaltEnv(other string) Location {
	if _, env, named := strings.Cut(string(l), saltEnv); named && !strings.Contains(other, saltEnv) {
		other += saltEnv + env
	}
	return Location(other)
}

func (l Location) resolveOnWeb(reference string) (Location, error) {
	base, err := url.Parse(string(l))
	if err == nil {
		base, err = base.Parse(reference)
	}
	if err != nil {
		return "", errors.Unwrap(err)
	}
	if base.Scheme != "http" && base.Scheme != "https" {
		return "", errors.New("a file from the web may only refer to the web")
	}
	return onWeb(base)
}

// onWeb refuses the likes of `http:x`, which would be taken for a path on this host.
func onWeb(address *url.URL) (Location, error) {
	if address.Host == "" {
		return "", errors.New("not a valid URL: it has no host")
	}
	return Location(address.String()), nil
}

func parseURL(text string) (Location, error) {
	if Location(text).isSalt() {
		return Location(text), nil
	}
	address, err := url.Parse(text)
	switch {
	case err != nil:
		return "", fmt.Errorf("not a valid URL: %w", errors.Unwrap(err))
	case address.Scheme == "file":
		return Location(filepath.Clean("/" + address.Path)), nil
	case address.Scheme == "http" || address.Scheme == "https":
		return onWeb(address)
	default:
		return "", fmt.Errorf("%s:// is not supported; use a path or an http, https or salt URL", address.Scheme)
	}
}
