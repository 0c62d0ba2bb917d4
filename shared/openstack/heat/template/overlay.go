package template

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// Overlay works out Heat's partial update. It returns what to send, and what the stack then has:
// the stored inputs with the given ones laid over them, less the parameters to clear.
func Overlay(stored, given Inputs, clear []string) (patch, result Inputs) {
	kept := stored
	if given.Top.Template != nil {
		kept.Top = File{}
	}
	kept.Environment = value.MapOf(Registry, without(stored.Environment.Map(Registry), given.Environment.Map(Registry)))
	kept = kept.renamed(func(name string) string { return name })

	// A given file must not take the place of a kept one that merely has the same name.
	patch = given.renamed(func(name string) string { return name })
	for n := 2; clash(kept, patch); n++ {
		patch = given.renamed(func(name string) string { return fmt.Sprintf("%d/%s", n, name) })
	}
	// Heat appends event sinks, so the ones that it has are not sent again.
	patch.Environment.Set(EventSinks, slices.DeleteFunc(slices.Clone(given.Environment.List(EventSinks)), func(sink any) bool {
		return slices.ContainsFunc(stored.Environment.List(EventSinks), func(had any) bool { return value.Equal(had, sink) })
	}))

	result = Inputs{Name: given.Name, Top: patch.Top, Files: kept.Files, layers: given.layers}
	if given.Top.Template == nil {
		result.Top = kept.Top
	}
	maps.Copy(result.Files, patch.Files)
	result.Environment = overlayEnvironment(stored.Environment, patch.Environment, clear, result.Top.Template)
	return patch, result
}

func overlayEnvironment(stored, patch *value.Map, clear []string, top *value.Map) *value.Map {
	parameters, defaults := stored.Map(Parameters).Clone(), stored.Map(ParameterDefaults).Clone()
	cleared := map[string]bool{}
	for _, name := range clear {
		cleared[name] = true
	}
	parameters.DeleteFunc(func(name string) bool { return cleared[name] || !declarations(top).Has(name) })
	parameters.Update(patch.Map(Parameters))
	defaults.Update(patch.Map(ParameterDefaults))
	return value.MapOf(
		Parameters, parameters,
		ParameterDefaults, defaults,
		Registry, deepUpdate(stored.Map(Registry), patch.Map(Registry)),
		EventSinks, slices.Concat(stored.List(EventSinks), patch.List(EventSinks)),
	)
}

// without returns the entries of a registry that another leaves standing.
func without(registry, other *value.Map) *value.Map {
	rest := value.MapOf()
	for key, v := range registry.All() {
		if inner, isMap := v.(*value.Map); isMap {
			rest.Set(key, without(inner, other.Map(key)))
		} else if !other.Has(key) {
			rest.Set(key, v)
		}
	}
	return rest
}

func clash(a, b Inputs) bool {
	for name, file := range a.Files {
		if other, found := b.Files[name]; found && !file.equal(other) {
			return true
		}
	}
	return false
}

// Undeclared returns an error for a parameter, given or to be cleared, that the top template does
// not declare. Heat would pass over some of these without a word.
func (in Inputs) Undeclared(top File, clear []string) error {
	declared := declarations(top.Template)
	for _, name := range slices.Concat(tidy(in.Environment).Map(Parameters).Keys(), in.named, clear) {
		if declared.Has(name) {
			continue
		}
		if before, _, joined := strings.Cut(name, ":"); joined { // The rest may be a password.
			return fmt.Errorf("parameter %s needs a space after its colon", before)
		}
		return option.Unknown("parameter", name, declared.Keys())
	}
	return nil
}
