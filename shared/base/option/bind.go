package option

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"tenon/shared/base/mask"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// Bind fills the options' variables from args, and reports every mistake at once. Null is the same
// as not given.
func (s Set) Bind(args *value.Map, secrets *mask.Secrets) error {
	var problems []error
	known := make([]string, 0, len(s))
	for _, o := range s {
		known = append(append(known, o.Name), o.Aliases...)
		if err := o.bind(args, secrets); err != nil {
			problems = append(problems, err)
		}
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

// WithoutUnknown drops the options whose values are not known yet, from both the set and args, so that Bind can
// set the rest. held names each option that has a placeholder in it, and leftOut those of them that were dropped.
func (s Set) WithoutUnknown(args *value.Map, secrets *mask.Secrets) (known Set, rest *value.Map, held, leftOut []placeholder.Error) {
	if !placeholder.In(args) {
		return s, args, nil, nil
	}
	rest = args.Clone()
	for _, o := range s {
		var given []any
		for _, name := range o.Names() {
			given = append(given, args.Get(name))
		}
		if o.Placeholders == AsText || !placeholder.In(given) {
			known = append(known, o)
			continue
		}
		unknown := placeholder.Error{Where: "option " + o.Name, Text: placeholder.Find(given)}
		held = append(held, unknown)
		if o.Placeholders == Planned && o.bind(args, secrets) == nil {
			known = append(known, o)
			continue
		}
		leftOut = append(leftOut, unknown)
		rest.DeleteFunc(func(name string) bool { return slices.Contains(o.Names(), name) })
	}
	return known, rest, held, leftOut
}

func (o Option) bind(args *value.Map, secrets *mask.Secrets) error {
	given, givenAs := o.Default, ""
	for _, name := range o.Names() {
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
