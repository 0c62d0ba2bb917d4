package files

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"tenon/shared/base/lazy"
)

// Server is a file server that only a front can reach. Its URLs have a scheme of their own, a path
// below the server's root, and optionally a query, which the files that they name inherit.
type Server interface {
	// Scheme is the start of its URLs, without "://".
	Scheme() string
	// Name says in a message whose server it is.
	Name() string
	Read(file Location) ([]byte, error)
	// List names the plain files in a folder.
	List(folder Location) ([]string, error)
}

// ErrNotFetched, from a Server or a Disk, says that the front must fetch a file and then run the task again.
// A task goes on to ask for its other files, so that the front can fetch them all at once.
var ErrNotFetched = errors.New("a file is yet to be fetched")

func (l Location) isOnServer() bool { return !l.IsLocal() && !l.IsWeb() }

// serverURL is a location on a Server. Its path is not escaped, as that of a web URL would be.
type serverURL struct{ scheme, path, query string }

// query matches the end of a URL that names an environment on the server. Any other question mark is part of a file's name.
var query = lazy.Regexp(`(?s)\?[a-z]*env=.*`)

func parseServerURL(l Location) serverURL {
	scheme, rest, _ := strings.Cut(string(l), "://")
	found := query().FindString(rest)
	return serverURL{scheme, strings.TrimSuffix(rest, found), found}
}

func (u serverURL) location() Location { return Location(u.scheme + "://" + u.path + u.query) }

// resolve finds a path or a URL on the same server, and tells whether it is within the server's root.
func (u serverURL) resolve(reference string) (_ Location, isWithin bool) {
	if !hasScheme().MatchString(reference) {
		folder := path.Dir(u.path)
		if path.IsAbs(reference) {
			folder = "."
		}
		if reference = path.Join(folder, reference); strings.HasPrefix(reference+"/", "../") {
			return "", false
		}
		reference = u.scheme + "://" + strings.TrimPrefix(reference, "/")
	}
	other := parseServerURL(Location(reference))
	other.query = cmp.Or(other.query, u.query)
	return other.location(), true
}
