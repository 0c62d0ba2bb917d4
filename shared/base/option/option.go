// Package option declares a task's options once. Validation, coercion, masking and docs follow.
package option

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// Limits on the search for what a slip was meant to be.
const (
	maxUnknown = 20
	maxName    = 255
)

// Option is one thing that a user can set.
type Option struct {
	Name string
	// Into points at the variable that receives the value, and so gives the option's type: a string,
	// bool, int, float64, any, Verbatim, *value.Map, or a Group; or a slice of one of these, a
	// map from string to one, or a pointer to one. What the user omits keeps its zero value, so nil
	// means "not given".
	Into     any
	Help     string
	Aliases  []string
	Default  any
	Choices  []string
	Required bool
	// Secret hides every value in the option from all output.
	Secret bool
	// Min is the least number allowed. No option takes a negative one.
	Min float64
}

// Set is the options of a task, or the fields of an option.
type Set []Option

// Group is a struct whose fields are options.
type Group interface{ Options() Set }

// Shorthand is a Group that may also be written as one string.
type Shorthand interface {
	Expand(text string) (*value.Map, error)
}

// Verbatim is the type of an option whose value is not interpreted, not even JSON in a string.
type Verbatim struct{ Value any }

// Without returns the set less the named options.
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

// Bind fills the options' variables from args, and reports every mistake at once. Null is the same
// as not given.
func (s Set) Bind(args *value.Map, secrets *mask.Secrets) error {
	var problems []error
	var known []string
	for _, o := range s {
		known = append(known, o.spellings()...)
		problems = append(problems, o.bind(args, secrets))
	}
	unknown := slices.DeleteFunc(slices.Clone(args.Keys()), func(name string) bool { return slices.Contains(known, name) })
	for _, name := range unknown[:min(len(unknown), maxUnknown)] {
		problems = append(problems, Unknown("option", name, known))
	}
	if len(unknown) > maxUnknown {
		problems = append(problems, fmt.Errorf("and %d more unknown options", len(unknown)-maxUnknown))
	}
	return errors.Join(problems...)
}

func (o Option) spellings() []string { return append([]string{o.Name}, o.Aliases...) }

func (o Option) bind(args *value.Map, secrets *mask.Secrets) error {
	given, givenAs := o.Default, ""
	for _, name := range o.spellings() {
		v := args.Get(name)
		if v == nil {
			continue
		}
		if givenAs != "" && !value.Equal(given, v) {
			return fmt.Errorf("%s and %s are one option; give one of them", givenAs, name)
		}
		given, givenAs = v, name
	}
	if o.Required && (given == nil || given == "") {
		return fmt.Errorf("option %s is required", o.Name)
	}
	if given == nil {
		return nil
	}
	if err := (coercion{o, secrets}).into(reflect.ValueOf(o.Into).Elem(), given); err != nil {
		return fmt.Errorf("option %s: %w", o.Name, err)
	}
	return nil
}

// Unknown says that name is not among the known ones, and suggests the nearest.
func Unknown(kind, name string, known []string) error {
	if len(name) > maxName { // Not cut short, which could split a secret and so keep it from being masked.
		return fmt.Errorf("unknown %s, with a name of %d bytes", kind, len(name))
	}
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	distance := func(other string) int { return levenshtein.ComputeDistance(strings.ToLower(name), other) }
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= max(2, len(name)/2) {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(slices.Sorted(slices.Values(known)), ", "))
}
