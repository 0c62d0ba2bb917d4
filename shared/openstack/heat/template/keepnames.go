package template

import (
	"maps"
	"path"
	"strings"
)

// WithStoredNames gives the wanted files the names that the stack has for them, wherever a name is a value that Heat
// compares: the type of a group's member, and any name within a template that get_file reads. Another client gives
// the same file another name, and the new name alone would start a rolling update.
func WithStoredNames(stored, wanted Inputs) Inputs {
	k := nameKeeper{stored: stored, wanted: wanted, paired: map[string]bool{}, owners: map[string]string{}}
	out := wanted
	k.files = maps.Clone(wanted.Files)
	storedNames := map[string]string{}
	renameInEnvironment(stored.Environment, recordNames(storedNames))
	out.Top = k.file(stored.Top, wanted.Top, false)
	renameInEnvironment(wanted.Environment, k.renamer(storedNames, false))
	if len(k.owners) == 0 {
		return wanted
	}
	for kept, own := range k.owners {
		k.files[kept] = k.files[own]
	}
	out.Files = k.files
	used := out.withoutUnusedFiles().Files
	maps.DeleteFunc(out.Files, func(name string, _ File) bool { _, isUsed := used[name]; return !isUsed })
	return out
}

type nameKeeper struct {
	stored, wanted Inputs
	files          map[string]File
	// paired holds the wanted files that have been compared with a stored one.
	paired map[string]bool
	// owners gives the wanted file for each stored name that is kept.
	owners map[string]string
}

func (k *nameKeeper) file(stored, wanted File, isValue bool) File {
	storedNames := map[string]string{}
	renameInTemplate(stored.Template, recordNames(storedNames))
	return wanted.renamed(k.renamer(storedNames, isValue))
}

// renamer is for one wanted file. isValue says that get_file reads it.
func (k *nameKeeper) renamer(storedNames map[string]string, isValue bool) renamer {
	return func(r reference) string {
		name, isPaired := storedNames[r.path]
		if !isPaired {
			return r.name
		}
		if !k.paired[r.name] {
			k.paired[r.name] = true
			k.files[r.name] = k.file(k.stored.Files[name], k.wanted.Files[r.name], isValue || !r.isType)
		}
		if isCompared := isValue || r.isType && r.isInProperties(); !isCompared || !k.isSameFile(name, r.name) {
			return r.name
		}
		k.owners[name] = r.name
		return name
	}
}

// isSameFile tells whether a stored name can stand for a wanted file, and for no other.
func (k *nameKeeper) isSameFile(stored, wanted string) bool {
	_, isTaken := k.wanted.Files[stored]
	if owner, isKept := k.owners[stored]; isKept || isTaken {
		return owner == wanted
	}
	return path.Base(stored) == path.Base(wanted) || k.stored.Files[stored].equal(k.files[wanted])
}

func (r reference) isInProperties() bool {
	return strings.Contains(strings.ToLower(r.path), "\x00properties\x00")
}
