// Package option declares a task's options. Validation, type conversion, masking and the docs all
// come from that one declaration.
package option

import (
	"slices"

	"tenon/shared/base/value"
)

// Option is one thing that a user can set.
type Option struct {
	Name string
	// Into points at the variable that receives the value. Its type is the option's type: string,
	// bool, int, float64, any, Verbatim, *value.Map or a Group. It may also be a slice of one of these,
	// a map from string to one, or a pointer to one. If the option is omitted and has no default, the
	// variable is left alone, so nil means "not given".
	Into     any
	Help     string
	Aliases  []string
	Default  any
	Choices  []string
	Required bool
	// Secret hides every value in the option from all output.
	Secret bool
	// Min is the smallest number allowed. It is 0 by default, so negative numbers are refused.
	Min float64
	// Placeholders says what becomes of a value that is not known yet.
	Placeholders Placeholders
	// AlsoFor lists the states besides present in which the option has an effect. In any other, giving it
	// causes a warning. A task without the option state ignores this field.
	AlsoFor []string
	// OnlyFor replaces AlsoFor for an option that has no effect with present. It lists the states in which it has one.
	OnlyFor []string
	// Harm turns the warning about an option without effect into an error.
	// It says what the task would do beyond what the user meant, or returns "". It may be nil.
	Harm func(state string) string
}

// Names lists the option's name and its aliases.
func (o Option) Names() []string { return append([]string{o.Name}, o.Aliases...) }

// Placeholders is a way to take a value with a placeholder in it.
type Placeholders int

const (
	// LeftOut does not set the option, so the task can only plan for the worst.
	LeftOut Placeholders = iota
	// Planned sets it if the value can be converted, and the task plans with what is known of it.
	Planned
	// AsText is for an option in which a placeholder means nothing, or is checked later.
	AsText
)

// Set is the options of a task, or the fields of an option.
type Set []Option

// Group is a struct whose fields are options.
type Group interface{ Options() Set }

// Shorthand is a Group that may also be written as one string.
type Shorthand interface {
	Expand(text string) (*value.Map, error)
}

// Verbatim is the type of an option whose value is kept as given. Even JSON in a string stays text.
type Verbatim struct{ Value any }

// Without returns a copy of the set without the named options.
func (s Set) Without(names ...string) Set {
	return slices.DeleteFunc(slices.Clone(s), func(o Option) bool { return slices.Contains(names, o.Name) })
}

// Only returns the named options, in the order named.
func (s Set) Only(names ...string) Set {
	chosen := make(Set, len(names))
	for i, name := range names {
		chosen[i] = s[slices.IndexFunc(s, func(o Option) bool { return o.Name == name })]
	}
	return chosen
}
