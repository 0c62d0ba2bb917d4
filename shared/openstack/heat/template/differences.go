package template

import (
	"maps"
	"slices"

	"tenon/shared/base/mask"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// Difference is one part of the inputs, before and after. Old and new secrets in it are masked.
type Difference struct {
	// Part is "template", "files" or a section of the environment.
	Part     string
	Old, New any
}

// Differences lists the parts that differ.
func (c *Comparison) Differences() []Difference {
	var found []Difference
	if !c.Stored.Top.equal(c.Wanted.Top) {
		old, wanted := c.maskFiles(c.Stored.Top, c.Wanted.Top)
		found = append(found, Difference{"template", old, wanted})
	}
	if old, wanted := c.differingFiles(); old.Len()+wanted.Len() > 0 {
		found = append(found, Difference{"files", old, wanted})
	}
	environment := normalize(c.Wanted.Environment)
	for _, section := range []string{Parameters, ParameterDefaults, Registry, EventSinks} {
		old, wanted := c.Stored.Environment.Get(section), environment.Get(section)
		if value.Equal(old, wanted) {
			continue
		}
		if slices.Contains(parameterSections, section) {
			old, wanted = c.maskParameters(section, old.(*value.Map), wanted.(*value.Map))
		}
		found = append(found, Difference{section, old, wanted})
	}
	return found
}

func (c *Comparison) differingFiles() (old, wanted *value.Map) {
	old, wanted = value.MapOf(), value.MapOf()
	either := maps.Clone(c.Stored.Files)
	maps.Copy(either, c.Wanted.Files)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		storedFile, isStored := c.Stored.Files[name]
		wantedFile, isWanted := c.Wanted.Files[name]
		if isStored && isWanted && storedFile.equal(wantedFile) {
			continue
		}
		shownOld, shownWanted := c.maskFiles(storedFile, wantedFile)
		if isStored {
			old.Set(name, shownOld)
		}
		if isWanted {
			wanted.Set(name, shownWanted)
		}
	}
	return old, wanted
}

func (c *Comparison) maskParameters(section string, old, wanted *value.Map) (*value.Map, *value.Map) {
	maskedOld, masked := mask.Pair(old, wanted, func(name string) bool { return c.isSecret(section, name) })
	for name, v := range wanted.All() {
		if unseen, isUnseen := old.Get(name).(Unseen); isUnseen && (!unseen.Differs || placeholder.In(v)) {
			masked.Set(name, mask.Stars+" (may differ)")
		}
	}
	return maskedOld, masked
}

// isSecret is also true for a value that no template declares. It is meant for another stack, which may hide it.
func (c *Comparison) isSecret(section, name string) bool {
	return c.hidden[name] || c.wantedTypes[section][name] == nil && c.storedTypes[section][name] == nil
}

// maskFiles returns two versions of a file for a diff, with the secrets in them masked.
func (c *Comparison) maskFiles(old, wanted File) (any, any) {
	oldMasks, wantedMasks := mask.Pair(c.secretsByPath(old), c.secretsByPath(wanted), func(string) bool { return true })
	return c.withMasks(old, oldMasks), c.withMasks(wanted, wantedMasks)
}

func (c *Comparison) secretsByPath(file File) *value.Map {
	secrets := value.MapOf()
	mapSecrets(file.Template, c.hidden, func(path string, secret any) any {
		secrets.Set(path, secret)
		return secret
	})
	return secrets
}

// withMasks returns a file's content with each secret replaced by the mask for its path.
func (c *Comparison) withMasks(file File, masks *value.Map) any {
	switch {
	case file.Template != nil:
		return mapSecrets(file.Template, c.hidden, func(path string, _ any) any { return masks.Get(path) })
	case file.Text != "":
		return file.Text
	default:
		return nil
	}
}
