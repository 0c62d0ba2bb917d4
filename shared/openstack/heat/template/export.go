package template

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// The names of an export's first two files.
const (
	ExportedTemplate    = "template.yaml"
	ExportedEnvironment = "environment.yaml"
)

// Export is a stack's stored inputs as files in one folder.
type Export struct {
	// Files has the text of each, by its path. No path leads out of the folder.
	Files map[string]string
	// Blanks names the hidden values that are left out of the environment, by its section.
	Blanks map[string][]string
	// InClear names the hidden parameters whose values are written in a template itself.
	InClear []string
}

// Export lays the inputs out so that loading them gives the same stack.
func (in Inputs) Export() Export {
	in.Environment = in.Environment.Clone()
	in.Environment.Set(Registry, in.ownRegistry())
	in = in.withoutUnusedFiles()
	paths := tidyPaths(slices.Sorted(maps.Keys(in.Files)), []string{ExportedTemplate, ExportedEnvironment})
	from := func(file string) renamer {
		return func(r reference) string { return cmp.Or(relativePath(path.Dir(file), paths[r.name]), r.name) }
	}
	e := Export{Files: map[string]string{ExportedTemplate: asTidyYAML(renameInTemplate(in.Top.Template, from(".")))}, Blanks: map[string][]string{}}
	for name, file := range in.Files {
		if e.Files[paths[name]] = file.Text; file.Template != nil {
			e.Files[paths[name]] = asTidyYAML(renameInTemplate(file.Template, from(paths[name])))
		}
	}
	hidden, environment := hiddenNames(in), renameInEnvironment(in.Environment, from("."))
	for _, section := range parameterSections {
		values := environment.Map(section).Clone()
		for _, name := range slices.Sorted(slices.Values(values.Keys())) {
			if hidden[name] || values.Get(name) == mask.Stars {
				values.Delete(name)
				e.Blanks[section] = append(e.Blanks[section], name)
			}
		}
		environment.Set(section, values)
	}
	environment.DeleteFunc(func(section string) bool { return environment.Map(section).Len()+len(environment.List(section)) == 0 })
	e.Files[ExportedEnvironment] = value.YAML(environment)
	for _, template := range in.Templates() {
		mapSecrets(template, hidden, func(where string, v any) any { e.InClear = append(e.InClear, path.Base(where)); return v })
	}
	e.InClear = value.Distinct(e.InClear)
	return e
}

// ownRegistry leaves out what Heat has added: copies of patterns, and the cloud's own templates.
func (in Inputs) ownRegistry() *value.Map {
	stored := in.Environment.Map(Registry)
	registry, isCopy := stored.Clone(), copiedTypes(stored)
	registry.DeleteFunc(func(from string) bool {
		_, isStored := in.Files[stored.Text(from)]
		return isCopy(from) || strings.HasPrefix(stored.Text(from), "file://") && !isStored
	})
	return registry
}

// sectionOrder is how people order a template. Heat may have stored it in any.
var sectionOrder = slices.Concat(versionKeys, []string{
	"description", "Description", "parameter_groups", "parameters", "Parameters", "Mappings", "conditions", "Conditions", "resources", "Resources",
})

func asTidyYAML(template *value.Map) string {
	ordered := value.MapOf()
	for _, section := range sectionOrder {
		ordered.SetIf(template.Has(section), section, nil)
	}
	ordered.Update(template)
	return value.YAML(ordered)
}

// maxNamePart keeps a file's name within 255 bytes, whatever its letters are.
const maxNamePart = 60

var unsafePart = lazy.Regexp(`[^\pL\pN_.+-]|^[.-]`)

func withoutScheme(name string) string {
	if !files.Location(name).IsLocal() {
		_, name, _ = strings.Cut(name, "://")
	}
	return name
}

// tidyPaths gives each stored name a safe path of its own. It drops the folders that all the absolute names share.
func tidyPaths(names, reserved []string) map[string]string {
	parts := map[string][]string{}
	var shared []string
	isFirst := true
	for _, name := range names {
		for part := range strings.SplitSeq(withoutScheme(name), "/") {
			if part != "" && part != "." && part != ".." {
				safe := []rune(unsafePart().ReplaceAllString(part, "_"))
				parts[name] = append(parts[name], string(safe[max(0, len(safe)-maxNamePart):]))
			}
		}
		if parts[name] == nil {
			parts[name] = []string{"file"}
		}
		if folders := parts[name][:len(parts[name])-1]; isRooted(name) && isFirst {
			shared, isFirst = folders, false
		} else if isRooted(name) {
			shared = shared[:commonLength(shared, folders)]
		}
	}
	paths, taken := map[string]string{}, slices.Clone(reserved)
	for _, name := range names {
		if isRooted(name) {
			parts[name] = parts[name][len(shared):]
		}
		own := path.Join(parts[name]...)
		unique := own
		for n := 2; slices.ContainsFunc(taken, func(other string) bool { return clash(unique, other) }); n++ {
			unique = fmt.Sprintf("%d/%s", n, own)
		}
		paths[name], taken = unique, append(taken, unique)
	}
	return paths
}

// clash tells whether two files cannot both exist, on a disk that ignores case too.
func clash(a, b string) bool {
	a, b = strings.ToLower(a)+"/", strings.ToLower(b)+"/"
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

func commonLength(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// relativePath leads from a folder of the export to one of its files. It is "" for no file.
func relativePath(folder, file string) string {
	if file == "" {
		return ""
	}
	relative, _ := filepath.Rel(folder, file) // Both are relative to the same folder.
	return relative
}
