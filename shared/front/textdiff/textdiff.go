// Package textdiff shows a task's changes as a unified diff of YAML.
package textdiff

import (
	"path"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Split returns the diff of the changes to the user's documents, each in its own order, and the other changes.
func Split(changes []engine.Change) (documents string, others []engine.Change) {
	for _, change := range changes {
		name := path.Join(change.Part, change.Field)
		switch change.Form {
		case engine.Fields:
			others = append(others, change)
		case engine.Document:
			documents += ofDocument(name, change.Old, change.New)
		case engine.Documents:
			old, wanted := change.Old.(*value.Map), change.New.(*value.Map)
			for _, file := range value.Distinct(slices.Concat(old.Keys(), wanted.Keys())) {
				documents += ofDocument(name+": "+file, old.Get(file), wanted.Get(file))
			}
		}
	}
	return documents, others
}

// ofDocument ignores the order of the old keys, since a service may have stored them in another.
func ofDocument(name string, old, wanted any) string {
	return udiff.Unified("before: "+name, "after: "+name, asText(value.InOrderOf(old, wanted)), asText(wanted))
}

// OfFields is the diff of two mappings, with their keys sorted.
func OfFields(before, after *value.Map) string {
	return udiff.Unified("before", "after", asText(value.Sorted(before)), asText(value.Sorted(after)))
}

func asText(v any) string {
	if text, isText := v.(string); isText {
		return text
	} else if v == nil || value.Equal(v, value.MapOf()) {
		return ""
	}
	return value.YAML(v)
}
