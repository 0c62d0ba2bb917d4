package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"tenon/shared/base/transport"
)

// Locate finds what a path or URL among a task's options means.
func (r *Reader) Locate(name string) (Location, error) {
	if name == "" {
		return "", errors.New("expected a file's path, got empty text")
	}
	if looksLikeContent(name) { // The error does not quote it, as it may be a private key.
		return "", errors.New("expected a file's path, got what looks like a file's content")
	}
	if hasScheme().MatchString(name) {
		return r.parseURL(name)
	}
	if r.Disk != nil {
		return r.Disk.Find(name)
	}
	location, err := r.findLocally(name)
	if _, statErr := os.Stat(string(location)); errors.Is(statErr, fs.ErrNotExist) {
		cmp.Or(r.first, r).missing.Store(name, nil)
	}
	return location, err
}

func (r *Reader) findLocally(name string) (Location, error) {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		home, err := os.UserHomeDir()
		return Location(filepath.Join(home, rest)), err
	}
	for _, folder := range r.SearchPath {
		// filepath.Join would cancel ../x against a files/ folder that does not exist.
		if _, err := os.Stat(folder + "/" + name); err == nil && !filepath.IsAbs(name) {
			name = filepath.Join(folder, name)
			break
		}
	}
	absolute, err := filepath.Abs(name)
	return Location(absolute), err
}

// Resolve finds what a reference means when the file at from names it.
func (r *Reader) Resolve(from Location, reference string) (Location, error) {
	switch {
	case from.IsWeb():
		return from.resolveOnWeb(reference)
	case from.isOnServer() && (!hasScheme().MatchString(reference) || r.serves(reference)):
		location, isWithin := parseServerURL(from).resolve(reference)
		if !isWithin {
			return "", fmt.Errorf("it lies outside %s's file roots", r.Server.Name())
		}
		return location, nil
	case hasScheme().MatchString(reference):
		return r.parseURL(reference)
	default:
		return from.resolveLocally(reference), nil
	}
}

func (r *Reader) serves(address string) bool {
	return r.Server != nil && strings.HasPrefix(address, r.Server.Scheme()+"://")
}

func (r *Reader) parseURL(text string) (Location, error) {
	if r.serves(text) {
		return Location(text), nil
	}
	address, err := url.Parse(text)
	switch {
	case err != nil:
		return "", fmt.Errorf("not a valid URL: %w", transport.WhyInvalid(text, err))
	case address.Scheme == "file":
		return Location(filepath.Clean("/" + address.Path)), nil
	case address.Scheme == "http" || address.Scheme == "https":
		return onWeb(address)
	}
	schemes := "http or https"
	if r.Server != nil {
		schemes = "http, https or " + r.Server.Scheme()
	}
	return "", fmt.Errorf("%s:// is not supported; use a path or an %s URL", address.Scheme, schemes)
}

func looksLikeContent(name string) bool {
	return strings.Contains(name, "\n") || strings.Contains(name, "-----BEGIN") || isLongBase64(name)
}

// isLongBase64 is false for text that starts with a slash, which is more likely an absolute path.
func isLongBase64(text string) bool {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	text = strings.TrimRight(text, "=")
	return len(text) >= 100 && text[0] != '/' && strings.TrimLeft(text, alphabet) == ""
}
