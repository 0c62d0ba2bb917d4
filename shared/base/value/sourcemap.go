package value

import (
	"fmt"
	"sync"
)

// Position is a point in a file. Lines and columns start at 1, and columns count characters. The
// zero value means that the position is not known.
type Position struct {
	File         string
	Line, Column int
}

// String returns file:line:column, or "" if the position is not known.
func (p Position) String() string {
	if p == (Position{}) {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Place is where one entry of a mapping, or one item of a list, is written.
type Place struct {
	// Key is the start of the entry's key, or of the item.
	Key Position
	// Value is the start of the value, including its anchor, tag or opening quote. For an alias it is
	// the anchor, since the value is written there.
	Value Position
}

// SourceMap finds where the values of one document are written. The values themselves hold no
// positions, so a path finds its place in any copy of them.
//
// Making a SourceMap costs almost nothing: the text is parsed on the first lookup. It is safe for
// concurrent use, and a nil *SourceMap finds nothing.
type SourceMap struct{ layout func() layout }

// NewSourceMap returns the SourceMap of what Parse makes of data, which must not change afterwards.
// The positions name the given file.
func NewSourceMap(file string, data []byte) *SourceMap {
	return &SourceMap{layout: sync.OnceValue(func() layout { return findLayout(file, data) })}
}

// Place returns where the value at path is written. A path is mapping keys and list indexes, such
// as "networks", "0", "port". An entry that a merge key brings in is found where it is written.
//
// If there is no such value, found is false and the place is that of the nearest value above it.
func (s *SourceMap) Place(path ...string) (place Place, found bool) {
	if s == nil || s.layout().root == nil {
		return Place{}, false
	}
	tree := s.layout().root
	for _, step := range path {
		child := tree.children[step]
		if child == nil {
			return tree.place, false
		}
		tree = child
	}
	return tree.place, true
}
