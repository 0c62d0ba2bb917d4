// Package files finds and reads users' files: on this host, at an http(s) URL, or on a front's
// own file server.
package files

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"tenon/shared/base/lazy"
)

// Location is where a file is: an absolute path, an http or https URL, or a URL of the file server.
type Location string

var (
	hasScheme = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9+.-]*://`)
	isWebURL  = lazy.Regexp(`^(?i)https?://`)
	// The password in https://me:12/ab@host parses as a port and a path, so such a URL can be read in two ways.
	mayHidePassword = lazy.Regexp(`(?s)^[^/]*//[^/?#]*[:@][^/?#]*[/?#].*@`)
)

// IsLocal tells whether the file is on this host.
func (l Location) IsLocal() bool { return !hasScheme().MatchString(string(l)) }

// IsWeb tells whether the location is an http(s) URL.
func (l Location) IsWeb() bool { return isWebURL().MatchString(string(l)) }

// String leaves out the parts of a URL that can hold credentials.
func (l Location) String() string {
	if l.IsWeb() {
		return WithoutCredentials(string(l))
	}
	return string(l)
}

// WithoutCredentials returns a path as it is, and a URL without its user, password and query.
func WithoutCredentials(pathOrURL string) string {
	if !hasScheme().MatchString(pathOrURL) {
		return pathOrURL
	}
	address, err := url.Parse(pathOrURL)
	if err == nil && !mayHidePassword().MatchString(pathOrURL) {
		return address.Scheme + "://" + address.Host + address.EscapedPath()
	}
	// In a URL that is ambiguous or not valid, anything before an @ or after a ? may be a credential.
	scheme, rest, _ := strings.Cut(pathOrURL, "://")
	beforeQuery, _, _ := strings.Cut(rest, "?")
	shown := beforeQuery[min(strings.LastIndex(rest, "@")+1, len(beforeQuery)):]
	if err == nil { // What was left out may have been the host, so the gap is marked.
		shown = "...@" + shown
	}
	return scheme + "://" + shown
}

// Base is the file's name without its folder.
func (l Location) Base() string {
	if l.isOnServer() {
		return path.Base(parseServerURL(l).path)
	}
	if l.IsWeb() { // Heat stores this name, so it must not depend on how much of the URL String hides.
		if address, err := url.Parse(string(l)); err == nil {
			return path.Base(address.Host + address.EscapedPath())
		}
	}
	return path.Base(l.String())
}

// IsAbsolute tells whether a reference means the same wherever it is written.
func IsAbsolute(reference string) bool {
	return hasScheme().MatchString(reference) || path.IsAbs(reference)
}

// Folder returns the location against which names inside the folder l resolve.
func (l Location) Folder() Location {
	if l.isOnServer() {
		folder := parseServerURL(l)
		folder.path = strings.TrimSuffix(folder.path, "/") + "/"
		return folder.location()
	}
	return Location(strings.TrimSuffix(string(l), "/") + "/")
}

func (l Location) resolveLocally(reference string) Location {
	if filepath.IsAbs(reference) {
		return Location(filepath.Clean(reference))
	}
	return Location(filepath.Join(filepath.Dir(string(l)), reference))
}
