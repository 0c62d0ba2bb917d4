package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/glob"
	"tenon/shared/base/value"
)

// maxMappings stops a pattern that matches its own result, as `A*: AB*` does.
const maxMappings = 100

// registry is the resource_registry as one stack sees it. Nested stacks share what they do not alter.
type registry struct {
	types *value.Map
	// patterns lists the keys of types that end in *, in the order in which they are tried.
	patterns []string
	// resources holds the mappings for single resources.
	resources *value.Map
	// wrapped lists the types that the enclosing templates are mapped from. Inside such a template, the
	// type means the original one.
	wrapped []string
}

func newRegistry(section *value.Map) registry {
	patterns := slices.DeleteFunc(slices.Clone(section.Keys()), func(key string) bool { return !strings.HasSuffix(key, "*") })
	slices.Sort(patterns)
	slices.Reverse(patterns)
	return registry{types: section, patterns: patterns, resources: section.Map("resources")}
}

// resolve follows a type through the registry: a mapping for the one resource first, then one for
// the type, then a pattern.
func (r registry) resolve(resource, kind string) string {
	for seen := []string{}; !slices.Contains(seen, kind) && len(seen) < maxMappings; {
		seen = append(seen, kind)
		kind = r.resolveOnce(resource, kind)
	}
	return kind
}

func (r registry) resolveOnce(resource, kind string) string {
	if to := r.resources.Map(resource).Text(kind); to != "" {
		return to
	}
	if to := r.types.Text(kind); to != "" && !slices.Contains(r.wrapped, kind) {
		return to
	}
	for _, pattern := range r.patterns {
		rest, matches := strings.CutPrefix(kind, strings.TrimSuffix(pattern, "*"))
		if to := r.types.Text(pattern); matches && to != "" && to != kind {
			if stem, keepsEnd := strings.CutSuffix(to, "*"); keepsEnd {
				return stem + rest
			}
			return to
		}
	}
	return kind
}

// forNestedStack returns the registry as a resource's nested stack sees it.
func (r registry) forNestedStack(resource string, d *definition) registry {
	inner := r
	inner.resources = value.MapOf()
	for _, pattern := range r.resources.Keys() {
		if glob.Match(pattern, resource) {
			inner.resources.Update(r.resources.Map(pattern))
		}
	}
	if d != nil && d.writtenType != d.resolvedType {
		inner.wrapped = append(slices.Clip(r.wrapped), d.writtenType)
	}
	return inner
}
