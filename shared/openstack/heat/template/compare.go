package template

import (
	"maps"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// Comparison holds a stack's stored and wanted inputs in the same form, so that the two are equal
// wherever they have the same effect.
type Comparison struct {
	Stored, Wanted Inputs

	hidden                   map[string]bool
	storedTypes, wantedTypes parameterTypes
}

// Compare rewrites the stored inputs with the file names and parameter spellings of the wanted ones.
// For a new stack, the stored inputs are empty.
func Compare(stored, wanted Inputs) *Comparison {
	c := &Comparison{Wanted: wanted, hidden: hiddenNames(stored, wanted)}
	c.Wanted.Files = maps.Clone(wanted.Files)
	c.Stored = alignFileNames(stored, &c.Wanted)
	c.storedTypes, c.wantedTypes = c.Stored.types(), c.Wanted.types()
	c.Stored.Environment = normalize(c.Stored.Environment)
	registry := c.Stored.Environment.Map(Registry)
	isCopy := copiedTypes(registry)
	registry.DeleteFunc(func(from string) bool { return isCopy(from) && !wanted.Environment.Map(Registry).Has(from) })
	for _, section := range parameterSections {
		storedValues := c.Stored.Environment.Map(section)
		for name, v := range wanted.Environment.Map(section).All() {
			if old := storedValues.Get(name); old != nil && c.wantedTypes.canonical(section, name, old) == c.wantedTypes.canonical(section, name, v) {
				storedValues.Set(name, v)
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

// Secrets lists the hidden values in environment, which must be the wanted environment or a part of it.
func (c *Comparison) Secrets(environment *value.Map) []Secret {
	var secrets []Secret
	for _, section := range parameterSections {
		for name, v := range environment.Map(section).All() {
			// Heat masks a null too, so that needs a digest like any other value.
			if c.hidden[name] {
				masked := c.Stored.Environment.Map(section).Get(name) == mask.Stars
				secrets = append(secrets, Secret{section, name, c.wantedTypes.canonical(section, name, v), masked})
			}
		}
	}
	return secrets
}

// Same records that Heat holds the wanted value for a masked secret.
func (c *Comparison) Same(s Secret) {
	if v := c.Wanted.Environment.Map(s.Section).Get(s.Name); v != nil {
		c.Stored.Environment.Map(s.Section).Set(s.Name, v)
	} else {
		c.Stored.Environment.Map(s.Section).Delete(s.Name)
	}
}

// Unseen replaces a stored value that Heat hides and that may not be the wanted one. Differs is true
// if it is known to differ.
type Unseen struct{ Differs bool }

// Differs records that Heat holds another value for a masked secret. If certain is false, it only may.
func (c *Comparison) Differs(s Secret, certain bool) {
	c.Stored.Environment.Map(s.Section).Set(s.Name, Unseen{Differs: certain})
}

// Presumed stands for a masked value that is the wanted one by its digest. Another tool's partial update
// keeps the digest, so Heat may yet hold another value.
type Presumed struct{ Value any }

// StoredForPlan returns stored, which Compare was given, with what Same or Differs recorded of each masked secret.
// believe says what becomes of a value that was recorded as the same.
func (c *Comparison) StoredForPlan(stored Inputs, believe func(same any) any) Inputs {
	stored.Environment = stored.Environment.Clone()
	for _, section := range parameterSections {
		values, compared := stored.Environment.Map(section).Clone(), c.Stored.Environment.Map(section)
		for _, name := range values.Keys() {
			recorded := compared.Get(name)
			_, isUnseen := recorded.(Unseen)
			switch {
			case values.Get(name) != mask.Stars || recorded == mask.Stars:
			case recorded == nil || isUnseen:
				values.Set(name, Unseen{})
			default:
				values.Set(name, believe(recorded))
			}
		}
		stored.Environment.Set(section, values)
	}
	return stored
}

// AsSent returns a part of the wanted inputs with its templates and files as Compare rewrote them.
func (c *Comparison) AsSent(part Inputs) Inputs {
	if part.Top.Template != nil {
		part.Top = c.Wanted.Top
	}
	part.Files = maps.Clone(part.Files)
	for name := range part.Files {
		part.Files[name] = c.Wanted.Files[name]
	}
	return part
}

// AcceptCopiedTypes ignores the difference where Heat has overwritten a wanted entry of the registry with
// a copy of another entry. No update could remove that difference.
func (c *Comparison) AcceptCopiedTypes() {
	stored := c.Stored.Environment.Map(Registry)
	isCopy := copiedTypes(stored)
	for from, to := range c.Wanted.Environment.Map(Registry).All() {
		stored.SetIf(isCopy(from), from, to)
	}
}

// ExtraTypes lists the stored registry's type-to-type mappings that the wanted registry does not have.
func (c *Comparison) ExtraTypes() map[string]string {
	extra := map[string]string{}
	registry := c.Stored.Environment.Map(Registry)
	for _, key := range registry.Keys() {
		if to := registry.Text(key); to != "" && !IsTemplateName(to) && !c.Wanted.Environment.Map(Registry).Has(key) {
			extra[key] = to
		}
	}
	return extra
}
