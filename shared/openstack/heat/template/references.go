package template

import (
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
)

// reference is a place where a template or a registry names a file.
type reference struct {
	// path holds the keys that lead to the reference, each preceded by a zero byte.
	path string
	name string
	// isType is false for get_file, whose target may be any text.
	isType bool
	// base is the base_url that applies, in a registry.
	base string
}

// dottedPath returns the path for a message, such as resources.web.type.
func (r reference) dottedPath() string { return strings.ReplaceAll(r.path[1:], "\x00", ".") }

// renamer returns the new file name for a reference.
type renamer func(reference) string

// IsTemplateName tells whether Heat takes a type as the name of a template.
func IsTemplateName(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".template")
}

// renameInTemplate copies a template with its references renamed. As in the openstack client, a
// reference is any get_file, or any type that is a template's name, anywhere in the template.
func renameInTemplate(template *value.Map, rename renamer) *value.Map {
	if template == nil {
		return nil
	}
	return mapLeaves(template, "", func(path, key string, leaf any) any {
		if name, isText := leaf.(string); isText && (key == "get_file" || key == "type" && IsTemplateName(name)) {
			return rename(reference{path: path, name: name, isType: key == "type"})
		}
		return leaf
	}).(*value.Map)
}

// mapLeaves copies v with f applied to each scalar. For a list's item, key is the index.
func mapLeaves(v any, path string, f func(path, key string, leaf any) any) any {
	switch v := v.(type) {
	case *value.Map:
		mapped := value.MapOf()
		for key, inner := range v.All() {
			mapped.Set(key, mapLeaves(inner, path+"\x00"+key, f))
		}
		return mapped
	case []any:
		mapped := make([]any, len(v))
		for i, inner := range v {
			mapped[i] = mapLeaves(inner, path+"\x00"+strconv.Itoa(i), f)
		}
		return mapped
	default:
		return f(path, path[strings.LastIndexByte(path, 0)+1:], v)
	}
}

// renameInEnvironment copies an environment with the references of its registry renamed.
func renameInEnvironment(environment *value.Map, rename renamer) *value.Map {
	renamed := environment.Clone()
	if registry := environment.Map(Registry); registry != nil {
		renamed.Set(Registry, renameInRegistry(registry, reference{path: "\x00" + Registry, isType: true}, rename))
	}
	return renamed
}

func renameInRegistry(registry *value.Map, parent reference, rename renamer) *value.Map {
	if registry.Has("base_url") {
		parent.base = registry.Text("base_url")
	}
	renamed := value.MapOf()
	for key, v := range registry.All() {
		entry := parent
		entry.path += "\x00" + key
		switch v := v.(type) {
		case *value.Map:
			renamed.Set(key, renameInRegistry(v, entry, rename))
		case string:
			entry.name = v
			if IsTemplateName(v) && !slices.Contains([]string{"hooks", "restricted_actions"}, key) {
				v = rename(entry)
			}
			renamed.Set(key, v)
		default:
			renamed.Set(key, v)
		}
	}
	renamed.Delete("base_url")
	return renamed
}

// renamed copies the inputs with every file renamed. Files that nothing refers to are left out.
func (in Inputs) renamed(newName func(string) string) Inputs {
	out := Inputs{Name: in.Name, Files: map[string]File{}, layers: in.layers}
	var rename renamer
	rename = func(r reference) string {
		name := newName(r.name)
		_, done := out.Files[name]
		if file, found := in.Files[r.name]; found && !done {
			out.Files[name] = file // This is set first, so that a cycle of references ends.
			out.Files[name] = file.renamed(rename)
		}
		return name
	}
	out.Top = in.Top.renamed(rename)
	out.Environment = renameInEnvironment(in.Environment, rename)
	return out
}

func (f File) renamed(rename renamer) File {
	f.Template = renameInTemplate(f.Template, func(r reference) string {
		name := rename(r)
		if name != r.name {
			f.Text = ""
		}
		return name
	})
	f.trimmed = renameInTemplate(f.trimmed, rename)
	return f
}

func (in Inputs) withoutUnusedFiles() Inputs {
	return in.renamed(func(name string) string { return name })
}
