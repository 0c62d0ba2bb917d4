package template

import (
	"bytes"
	"fmt"

	"tenon/shared/base/value"
)

// alignFileNames returns the stored inputs with their files renamed to the wanted files' names. Two
// files are paired if the references to them have the same path. Only contents are then compared,
// whichever client made the stack and from whichever folder. Stored files that nothing refers to are
// left out.
func alignFileNames(stored Inputs, wanted *Inputs) Inputs {
	a := aligner{stored: stored, wanted: wanted, files: map[string]File{}, names: map[[2]string]string{}}
	out := Inputs{Files: a.files}
	out.Top, wanted.Top = a.file(stored.Top, wanted.Top)
	wantedNames := map[string]string{}
	renameInEnvironment(wanted.Environment, recordNames(wantedNames))
	out.Environment = renameInEnvironment(stored.Environment, a.renamer(wantedNames))
	return out
}

type aligner struct {
	stored Inputs
	wanted *Inputs
	files  map[string]File
	// names caches the name chosen for each pair of a stored and a wanted name.
	names map[[2]string]string
}

// recordNames returns a renamer that changes nothing, and records each reference's name by its path.
func recordNames(wantedNames map[string]string) renamer {
	return func(r reference) string {
		wantedNames[r.path] = r.name
		return r.name
	}
}

// file renames the references in one stored file. If the openstack client trimmed that file, the
// wanted one is trimmed too, so that a final newline is not a change.
func (a *aligner) file(stored, wanted File) (File, File) {
	wantedNames := map[string]string{}
	renameInTemplate(wanted.Template, recordNames(wantedNames))
	stored = stored.renamed(a.renamer(wantedNames))
	if wanted.trimmed != nil && wasTrimmed(stored.Template, wanted.Template, wanted.trimmed) {
		wanted.Template = wanted.trimmed
	}
	return stored, wanted
}

// wasTrimmed tells whether stored has the trimmed value wherever trimming makes a difference.
func wasTrimmed(stored, whole, trimmed *value.Map) bool {
	leaves := func(template *value.Map) map[string]any {
		found := map[string]any{}
		mapLeaves(template, "", func(path, _ string, leaf any) any { found[path] = leaf; return leaf })
		return found
	}
	inStored, inWhole := leaves(stored), leaves(whole)
	for path, leaf := range leaves(trimmed) {
		if leaf != inWhole[path] && leaf != inStored[path] {
			return false
		}
	}
	return true
}

// renamer gives each stored reference the wanted name at its path, and aligns the file that it names.
func (a *aligner) renamer(wantedNames map[string]string) renamer {
	return func(r reference) string {
		counterpart, paired := wantedNames[r.path]
		if !paired {
			counterpart = r.name
		}
		pair := [2]string{r.name, counterpart}
		if name, done := a.names[pair]; done {
			return name
		}
		a.names[pair] = counterpart // This is set first, so that a cycle of references ends.
		stored, found := a.stored.Files[r.name]
		if !found {
			return counterpart
		}
		wanted, isWanted := a.wanted.Files[counterpart]
		asStored := stored
		stored, wanted = a.file(stored, wanted)
		// get_file gives a template's text, so the same template must be sent in the same words.
		if wanted.Template != nil && bytes.Equal(value.JSON(asStored.Template), value.JSON(wanted.Template)) {
			wanted.Text = asStored.Text
		}
		if isWanted {
			a.wanted.Files[counterpart] = wanted
		}
		a.names[pair] = a.addFile(counterpart, stored)
		return a.names[pair]
	}
}

// addFile stores a file and returns its name. If a different file has the name, a number is added.
func (a *aligner) addFile(name string, file File) string {
	for n, variant := 2, name; ; n++ {
		if other, taken := a.files[variant]; !taken || other.equal(file) {
			a.files[variant] = file
			return variant
		}
		variant = fmt.Sprintf("%s (%d)", name, n)
	}
}
