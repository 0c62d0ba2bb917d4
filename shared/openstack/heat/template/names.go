package template

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
)

// origin identifies a file that may refer to others. For text given inline, location is empty.
type origin struct {
	location files.Location
	// name is the file's name for Heat.
	name string
	// userName is the file's name in positions. It is empty for a mapping, whose text the user never saw.
	userName string
}

const inlineName = "(inline)"

func (o origin) String() string { return cmp.Or(o.location.String(), inlineName) }

func (o origin) sourceMap(data []byte) *value.SourceMap {
	if o.userName == "" {
		return nil
	}
	return value.NewSourceMap(o.userName, data)
}

// userName names a file as the user would: by the relative paths that lead to it, or else in full.
func userName(location files.Location, paths ...string) string {
	if !location.IsLocal() || slices.ContainsFunc(paths, isRooted) {
		return location.String()
	}
	return path.Join(paths...)
}

func isRooted(name string) bool { return files.IsAbsolute(name) || strings.HasPrefix(name, "~/") }

// resolve finds the location that a reference points to.
func (l *loader) resolve(from origin, r reference) (files.Location, error) {
	if r.base != "" {
		folder, err := l.resolve(from, reference{name: r.base})
		if err != nil {
			return "", err
		}
		return l.reader.Resolve(folder.Folder(), r.name)
	}
	if from.location == "" {
		return l.reader.Locate(r.name)
	}
	return l.reader.Resolve(from.location, r.name)
}

// decoded reads a reference as a URL's path, as the openstack client does, so that a%20b means "a b".
// It does so only if there is no local file of the literal name, and may be one of the decoded name.
func (l *loader) decoded(from origin, r reference) reference {
	decoded := r
	decoded.name, decoded.base = unescape(r.name), unescape(r.base)
	if decoded != r && l.lacks(from, r) && !l.lacks(from, decoded) {
		return decoded
	}
	return r
}

func unescape(name string) string {
	escaped, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(name), "file:"), "#")
	unescaped, err := url.PathUnescape(escaped)
	// A URL is decoded when it is parsed, and decoding must not make a relative name absolute.
	if err != nil || !files.Location(name).IsLocal() || isRooted(unescaped) != isRooted(name) {
		return name
	}
	return unescaped
}

func (l *loader) lacks(from origin, r reference) bool {
	location, err := l.resolve(from, r)
	_, isGiven := l.given[location]
	return err == nil && !isGiven && location.IsLocal() && l.reader.Lacks(l.ctx, location)
}

// newName gives a file a unique name for Heat. The name is made from the relative references that lead
// to the file, so that it is the same wherever the project is checked out.
func (l *loader) newName(from origin, r reference, location files.Location) string {
	name := path.Join(path.Dir(from.name), r.name)
	if isRooted(r.name) || location.IsWeb() {
		name = location.Base()
	}
	unique := name
	for l.nameUses[unique] > 0 {
		l.nameUses[name]++
		unique = fmt.Sprintf("%d/%s", l.nameUses[name], name)
	}
	l.names[location], l.nameUses[unique] = unique, 1
	return unique
}
