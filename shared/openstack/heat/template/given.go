package template

import (
	"fmt"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
)

// givenFile is an entry of the option files.
type givenFile struct {
	name    string
	content []byte
}

// placeGiven finds the location that each entry of the option files would have if the template named it.
func (l *loader) placeGiven(top origin, given *value.Map) {
	l.given = map[files.Location]givenFile{}
	if given.Len() > maxFiles {
		l.fail(fmt.Errorf("option files passes the limit of %d files", maxFiles))
		return
	}
	for name, v := range given.All() {
		location, err := l.resolve(top, reference{name: name})
		switch v := v.(type) {
		case string:
			l.given[location] = givenFile{name, []byte(v)}
		case *value.Map:
			l.given[location] = givenFile{name, value.JSON(v)}
		default:
			err = fmt.Errorf("expected text, or a template as a mapping, got %s", value.Kind(v))
		}
		if err != nil {
			l.fail(fmt.Errorf("option files: key %s: %w", files.WithoutCredentials(name), err))
		}
	}
}

func (l *loader) read(location files.Location) ([]byte, error) {
	if file, isGiven := l.given[location]; isGiven {
		return file.content, nil
	}
	return l.reader.Read(l.ctx, location)
}

// checkGivenAreUsed refuses an entry that nothing names, since a misspelt one would leave the disk's file in use.
func (l *loader) checkGivenAreUsed(given *value.Map) {
	used := map[string]bool{}
	for location, file := range l.given {
		used[file.name] = l.names[location] != ""
	}
	for _, name := range given.Keys() {
		if !used[name] {
			l.fail(fmt.Errorf("option files: no template or environment of the task names %s; give its path from the template's folder",
				files.WithoutCredentials(name)))
		}
	}
}
