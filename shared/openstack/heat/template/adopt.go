package template

import (
	"fmt"

	"tenon/shared/base/value"
)

// adopt restates the stored inputs in the wanted inputs' file names, pairing references by their
// place. Names then no longer differ, only contents, whoever made the stack and in whatever folder.
// Stored files that nothing refers to are left out.
func adopt(stored Inputs, wanted *Inputs) Inputs {
	a := adoption{stored: stored, wanted: wanted, files: map[string]File{}, names: map[[2]string]string{}}
	out := Inputs{Files: a.files}
	out.Top, wanted.Top = a.file(stored.Top, wanted.Top)
	places := map[string]string{}
	renameInEnvironment(wanted.Environment, note(places))
	out.Environment = renameInEnvironment(stored.Environment, a.renamer(places))
	return out
}

type adoption struct {
	stored Inputs
	wanted *Inputs
	files  map[string]File
	// names remembers the outcome for each pair of a stored and a wanted name.
	names map[[2]string]string
}

func note(places map[string]string) renamer {
	return func(r reference) string {
		places[r.path] = r.name
		return r.name
	}
}

// file restates one stored file. If it was read as the openstack client reads, so is the wanted one.
func (a *adoption) file(stored, wanted File) (File, File) {
	places := map[string]string{}
	renameInTemplate(wanted.Template, note(places))
	stored = stored.renamed(a.renamer(places))
	if wanted.trimmed != nil && agreesWhereTrimmed(stored.Template, wanted.Template, wanted.trimmed) {
		wanted.Template = wanted.trimmed
	}
	return stored, wanted
}

func agreesWhereTrimmed(stored, whole, trimmed *value.Map) bool {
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

func (a *adoption) renamer(places map[string]string) renamer {
	return func(r reference) string {
		counterpart, paired := places[r.path]
		if !paired {
			counterpart = r.name
		}
		pair := [2]string{r.name, counterpart}
		if name, done := a.names[pair]; done {
			return name
		}
		a.names[pair] = counterpart // Entered first, to end a cycle.
		stored, found := a.stored.Files[r.name]
		if !found {
			return counterpart
		}
		wanted, isWanted := a.wanted.Files[counterpart]
		if stored, wanted = a.file(stored, wanted); isWanted {
			a.wanted.Files[counterpart] = wanted
		}
		a.names[pair] = a.enter(counterpart, stored)
		return a.names[pair]
	}
}

// enter files content under name or, if other content has that name, under a variant of it.
func (a *adoption) enter(name string, file File) string {
	for n, variant := 2, name; ; n++ {
		if other, taken := a.files[variant]; !taken || other.equal(file) {
			a.files[variant] = file
			return variant
		}
		variant = fmt.Sprintf("%s (%d)", name, n)
	}
}
