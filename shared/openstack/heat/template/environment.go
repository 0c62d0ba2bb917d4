package template

import (
	"fmt"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// EnvironmentSections lists the keys that an environment may have.
var EnvironmentSections = []string{Parameters, ParameterDefaults, Registry, EventSinks, encryptedNames, mergeStrategies}

// parseEnvironment also names the section that an error is about, if any.
func parseEnvironment(data []byte) (_ *value.Map, badSection string, _ error) {
	environment, err := value.ParseMap(data)
	for name, section := range environment.All() {
		wanted := value.Kind(value.MapOf())
		if name == EventSinks || name == encryptedNames {
			wanted = value.Kind([]any{})
		}
		if !slices.Contains(EnvironmentSections, name) {
			return nil, name, option.Unknown("section", name, EnvironmentSections)
		} else if section != nil && value.Kind(section) != wanted {
			return nil, name, fmt.Errorf("%s must be %s, but is %s", name, wanted, value.Kind(section))
		}
	}
	return environment, "", err
}

// normalize drops the parts of an environment that have no effect, as Heat does when it stores one.
func normalize(environment *value.Map) *value.Map {
	normalized := value.MapOf(Registry, normalizeRegistry(environment.Map(Registry)), EventSinks, environment.List(EventSinks))
	for _, section := range parameterSections {
		given := value.MapOf()
		for name, v := range environment.Map(section).All() {
			if v != nil {
				given.Set(name, v)
			}
		}
		normalized.Set(section, given)
	}
	return normalized
}

func normalizeRegistry(registry *value.Map) *value.Map {
	normalized := value.MapOf()
	for key, v := range registry.All() {
		if inner, isMap := v.(*value.Map); isMap {
			inner = normalizeRegistry(inner)
			if inner.Len() == 0 {
				continue
			}
			v = inner
		}
		// Heat registers each template that is used as a type under its own name.
		if v != nil && v != any(key) && key != "base_url" {
			normalized.Set(key, v)
		}
	}
	return normalized
}

// copiedTypes returns a test for the entries that Heat adds to a stored registry. When a type is mapped
// by a pattern or for one resource, Heat stores that mapping under the type's own name too.
func copiedTypes(stored *value.Map) func(from string) bool {
	patterns := slices.DeleteFunc(slices.Clone(stored.Keys()), func(key string) bool { return !IsPattern(key) })
	forOneResource := map[[2]string]bool{}
	for _, name := range stored.Map("resources").Keys() {
		rules := stored.Map("resources").Map(name)
		for _, from := range rules.Keys() {
			forOneResource[[2]string{from, rules.Text(from)}] = true
		}
	}
	return func(from string) bool {
		to := stored.Text(from)
		if to == "" || IsPattern(from) {
			return false
		}
		return forOneResource[[2]string{from, to}] || slices.ContainsFunc(patterns, func(pattern string) bool {
			return FitsPattern(from, pattern) && stored.Text(pattern) == to
		})
	}
}
