package template

import (
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/value"
)

// Overlay works out Heat's partial update. patch is what to send. result is what the stack will have:
// the stored inputs, updated with the given ones, without the parameters to clear.
func Overlay(stored, given Inputs, clear []string) (patch, result Inputs) {
	kept := stored
	if given.Top.Template != nil {
		kept.Top = File{}
	}
	kept.Environment = value.MapOf(Registry, notOverridden(stored.Environment.Map(Registry), given.Environment.Map(Registry)))
	kept = kept.withoutUnusedFiles()

	// A given file must not overwrite a different kept file that has the same name.
	patch = given.withoutUnusedFiles()
	for n := 2; namesClash(kept, patch); n++ {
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

// notOverridden returns the entries of a registry that the other one does not override.
func notOverridden(registry, other *value.Map) *value.Map {
	rest := value.MapOf()
	for key, v := range registry.All() {
		if inner, isMap := v.(*value.Map); isMap {
			rest.Set(key, notOverridden(inner, other.Map(key)))
		} else if !other.Has(key) {
			rest.Set(key, v)
		}
	}
	return rest
}

// namesClash tells whether a and b have different files under one name.
func namesClash(a, b Inputs) bool {
	for name, file := range a.Files {
		if other, found := b.Files[name]; found && !file.equal(other) {
			return true
		}
	}
	return false
}
