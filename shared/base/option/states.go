package option

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tenon/shared/base/value"
)

// EveryState is the value of AlsoFor for an option that always has an effect.
var EveryState = []string{"*"}

// ForEveryState returns a copy of the set in which every option always has an effect.
func (s Set) ForEveryState() Set {
	all := slices.Clone(s)
	for i := range all {
		all[i].AlsoFor = EveryState
	}
	return all
}

// HasEffect tells whether the option means anything in a state.
func (o Option) HasEffect(state string) bool {
	if o.OnlyFor != nil {
		return slices.Contains(o.OnlyFor, state)
	}
	return state == "present" || o.Name == "state" || slices.Contains(o.AlsoFor, state) || slices.Equal(o.AlsoFor, EveryState)
}

// State returns the value that Bind gave the option state, or "" if the set has no such option.
func (s Set) State() string {
	if i := slices.IndexFunc(s, func(o Option) bool { return o.Name == "state" }); i >= 0 {
		return *s[i].Into.(*string)
	}
	return ""
}

// Ignored names the options that args gives, and that have no effect in the task's state.
// It refuses those that are harmful to ignore. It must be called after Bind.
func (s Set) Ignored(args *value.Map) (names []string, _ error) {
	var refusals []error
	state := s.State()
	for _, o := range s {
		given := slices.IndexFunc(o.Names(), func(name string) bool { return args.Get(name) != nil })
		if state == "" || given < 0 || o.HasEffect(state) || o.isDefault(args.Get(o.Names()[given])) {
			continue
		}
		name := o.Names()[given]
		names = append(names, name)
		if o.Harm != nil && o.Harm(state) != "" {
			refusals = append(refusals, fmt.Errorf("option %s has no effect with state %s, %s", name, state, o.Harm(state)))
		}
	}
	return names, errors.Join(refusals...)
}

func (o Option) isDefault(given any) bool {
	if byDefault, isBool := o.Default.(bool); isBool {
		b, _ := value.Bool(given)
		return b == byDefault
	}
	text, isScalar := value.ScalarText(given)
	return o.Default != nil && isScalar && text == fmt.Sprint(o.Default)
}

// PassOn returns the arguments of one part of a task: its own, and those of this set that the whole task gives.
// It leaves out those that have no effect in the part's state.
func (s Set) PassOn(whole, own *value.Map) *value.Map {
	args, state := own.Clone(), cmp.Or(own.Text("state"), whole.Text("state"), "present")
	for _, o := range s {
		if o.HasEffect(state) && !slices.ContainsFunc(o.Names(), func(name string) bool { return own.Get(name) != nil }) {
			for _, name := range o.Names() {
				args.SetIf(whole.Get(name) != nil, name, whole.Get(name))
			}
		}
	}
	return args
}
