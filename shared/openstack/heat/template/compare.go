package template

import (
	"maps"
	"slices"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// Comparison holds a stack's stored and wanted inputs in the same terms, so that the two are equal
// wherever they mean the same.
type Comparison struct {
	Stored, Wanted Inputs

	hidden                   map[string]bool
	storedTypes, wantedTypes parameterTypes
}

// Compare restates the stored inputs in the wanted ones' terms. For a new stack they are empty.
func Compare(stored, wanted Inputs) *Comparison {
	c := &Comparison{Wanted: wanted, hidden: hiddenNames(stored, wanted)}
	c.Wanted.Files = maps.Clone(wanted.Files)
	c.Stored = adopt(stored, &c.Wanted)
	c.storedTypes, c.wantedTypes = c.Stored.types(), c.Wanted.types()
	c.Stored.Environment = tidy(c.Stored.Environment)
	dropCopiedTypes(c.Stored.Environment.Map(Registry), wanted.Environment.Map(Registry))
	for _, section := range parameterSections {
		had := c.Stored.Environment.Map(section)
		for name, v := range wanted.Environment.Map(section).All() {
			if old := had.Get(name); old != nil && c.wantedTypes.meaning(section, name, old) == c.wantedTypes.meaning(section, name, v) {
				had.Set(name, v)
			}
		}
	}
	return c
}

// Secret is the value given to a hidden parameter.
type Secret struct {
	Section, Name string
	// Meaning is the same for any two values that have the same effect.
	Meaning string
	// Masked says that Heat holds a value for it, and does not show it.
	Masked bool
}

// Key identifies the secret within a stack.
func (s Secret) Key() string { return s.Section + "/" + s.Name }

// Secrets lists the hidden values in an environment that is, or is part of, the wanted one.
func (c *Comparison) Secrets(environment *value.Map) []Secret {
	var secrets []Secret
	for _, section := range parameterSections {
		for name, v := range environment.Map(section).All() {
			if c.hidden[name] && v != nil {
				masked := c.Stored.Environment.Map(section).Get(name) == mask.Stars
				secrets = append(secrets, Secret{section, name, c.wantedTypes.meaning(section, name, v), masked})
			}
		}
	}
	return secrets
}

// Same records that Heat holds the wanted value for a masked secret.
func (c *Comparison) Same(s Secret) {
	c.Stored.Environment.Map(s.Section).Set(s.Name, c.Wanted.Environment.Map(s.Section).Get(s.Name))
}

// Unseen stands in the stored inputs for a hidden value that is not the wanted one, or may not be.
type Unseen struct{ Differs bool }

// Differs records that Heat holds another value for a masked secret or, unless certain, that it may.
func (c *Comparison) Differs(s Secret, certain bool) {
	c.Stored.Environment.Map(s.Section).Set(s.Name, Unseen{Differs: certain})
}

// ExtraTypes lists the registry's entries from one type to another that are stored but not wanted.
func (c *Comparison) ExtraTypes() map[string]string {
	extra := map[string]string{}
	registry := c.Stored.Environment.Map(Registry)
	for _, key := range registry.Keys() {
		if to := registry.Text(key); to != "" && !isTemplateName(to) && !c.Wanted.Environment.Map(Registry).Has(key) {
			extra[key] = to
		}
	}
	return extra
}

// Difference is a part of the inputs, before and after, with secrets masked by position.
type Difference struct {
	// Part is "template", "files" or a section of the environment.
	Part     string
	Old, New any
}

// Differences lists the parts that differ.
func (c *Comparison) Differences() []Difference {
	var found []Difference
	if !c.Stored.Top.equal(c.Wanted.Top) {
		old, wanted := c.shown(c.Stored.Top, c.Wanted.Top)
		found = append(found, Difference{"template", old, wanted})
	}
	if old, wanted := c.differingFiles(); old.Len()+wanted.Len() > 0 {
		found = append(found, Difference{"files", old, wanted})
	}
	environment := tidy(c.Wanted.Environment)
	for _, section := range []string{Parameters, ParameterDefaults, Registry, EventSinks} {
		old, wanted := c.Stored.Environment.Get(section), environment.Get(section)
		if value.Equal(old, wanted) {
			continue
		}
		if slices.Contains(parameterSections, section) {
			old, wanted = c.shownParameters(section, old.(*value.Map), wanted.(*value.Map))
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
		shownOld, shownWanted := c.shown(storedFile, wantedFile)
		if isStored {
			old.Set(name, shownOld)
		}
		if isWanted {
			wanted.Set(name, shownWanted)
		}
	}
	return old, wanted
}

func (c *Comparison) shownParameters(section string, old, wanted *value.Map) (*value.Map, *value.Map) {
	maskedOld, wanted := mask.Pair(old, wanted, func(name string) bool {
		// A default that no template declares is meant for another stack, which may hide it.
		return c.hidden[name] || c.wantedTypes[section][name] == nil && c.storedTypes[section][name] == nil
	})
	for _, name := range wanted.Keys() {
		if unseen, isUnseen := old.Get(name).(Unseen); isUnseen && !unseen.Differs {
			wanted.Set(name, mask.Stars+" (may differ)")
		}
	}
	return maskedOld, wanted
}

func (c *Comparison) shown(old, wanted File) (any, any) {
	files, secrets := [2]File{old, wanted}, [2]*value.Map{value.MapOf(), value.MapOf()}
	for side, file := range files {
		mapSecrets(file.Template, c.hidden, func(path string, v any) any { secrets[side].Set(path, v); return v })
	}
	secrets[0], secrets[1] = mask.Pair(secrets[0], secrets[1], func(string) bool { return true })
	var shown [2]any
	for side, file := range files {
		if file.Template != nil {
			shown[side] = mapSecrets(file.Template, c.hidden, func(path string, _ any) any { return secrets[side].Get(path) })
		} else if file.Text != "" {
			shown[side] = file.Text
		}
	}
	return shown[0], shown[1]
}
