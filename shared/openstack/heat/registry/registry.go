// Package registry follows a resource's type through an environment's resource_registry, as Heat does.
package registry

import (
	"slices"

	"tenon/shared/base/glob"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// ScaledType is the type of the members of CloudFormation's groups, which Heat itself maps.
const ScaledType = "OS::Heat::ScaledResource"

// maxMappings stops a pattern that matches its own result, as `A*: AB*` does.
const maxMappings = 20

// Registry is the resource_registry as one stack sees it. Nested stacks share what they do not alter.
type Registry struct {
	types *value.Map
	// patterns lists the keys of types that end in *.
	patterns []string
	// resources holds the mappings and the restrictions for single resources.
	resources *value.Map
	// wrapped lists the types that the enclosing templates are mapped from. Inside such a template, the
	// type means the original one.
	wrapped []string
	// spreading lists the types that are mapped for one resource, here or in an enclosing stack. Once Heat has used such
	// a mapping, it may apply it to any resource of the type. It does not do so with a mapping to a template.
	spreading []string
}

// New reads the section of a stack's environment.
func New(section *value.Map) Registry {
	patterns := slices.DeleteFunc(slices.Clone(section.Keys()), func(key string) bool {
		return !template.IsPattern(key) || template.IsTemplateName(section.Text(key))
	})
	return Registry{types: section, patterns: patterns, resources: section.Map("resources")}.withSpreading()
}

func (r Registry) withSpreading() Registry {
	for _, resource := range r.resources.Keys() {
		for from, to := range r.resources.Map(resource).All() {
			if to, isType := to.(string); isType && !template.IsTemplateName(to) && !template.IsTemplateName(r.types.Text(to)) {
				r.spreading = append(slices.Clip(r.spreading), from)
			}
		}
	}
	return r
}

// MaySpreadTo tells whether a resource may get a type that the registry means for another.
func (r Registry) MaySpreadTo(resource string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(r.spreading, name) && !r.resources.Map(resource).Has(name)
	})
}

// Targets lists what a type is mapped to, in the order in which Heat tries them: the mapping for the one
// resource, and then the others by their keys. A pattern thus comes before a type that it matches.
func (r Registry) Targets(resource, name string) (targets []string) {
	keys := slices.DeleteFunc(slices.Clone(r.patterns), func(pattern string) bool {
		return !template.FitsPattern(name, pattern) || r.types.Text(pattern) == name
	})
	if !slices.Contains(r.wrapped, name) {
		keys = append(keys, name)
	}
	targets = []string{r.resources.Map(resource).Text(name)}
	for _, key := range slices.Sorted(slices.Values(keys)) {
		target := r.types.Text(key)
		if key != name {
			target = template.MapByPattern(name, key, target)
		}
		targets = append(targets, target)
	}
	if name == ScaledType {
		targets = []string{"AWS::EC2::Instance"}
	}
	return slices.DeleteFunc(targets, func(target string) bool { return target == "" || target == name || template.IsPattern(target) })
}

// ForNestedStack returns the registry as a resource's nested stack sees it. names is what Resolve gave for the
// resource's type, or nil.
func (r Registry) ForNestedStack(resource string, names []string) Registry {
	inner := r
	inner.resources = value.MapOf()
	for _, pattern := range r.resources.Keys() {
		if glob.Match(pattern, resource) {
			inner.resources.Update(r.resources.Map(pattern))
		}
	}
	inner.resources.Update(r.resources.Map(resource))
	if len(names) > 1 && template.IsTemplateName(names[len(names)-1]) {
		if from := names[len(names)-2]; !r.resources.Map(resource).Has(from) {
			inner.wrapped = append(slices.Clip(r.wrapped), from)
		}
	}
	return inner.withSpreading()
}

// Restricts tells whether restricted_actions forbids "update" or "replace" for a resource.
func (r Registry) Restricts(resource, action string) bool {
	return slices.ContainsFunc(r.resources.Keys(), func(pattern string) bool {
		restricted := r.resources.Map(pattern).Get("restricted_actions")
		list, _ := restricted.([]any)
		return (restricted == action || slices.Contains(list, any(action))) && glob.IsValid(pattern) && glob.Match(pattern, resource)
	})
}

// Resolve follows a type until it reaches a template or a type that exists. names has the type as written, and
// then each name that it is mapped to.
func (r Registry) Resolve(resource, name string, exists func(name string) bool) (names []string, isFound bool) {
	var follow func(names []string) []string
	follow = func(names []string) []string {
		last := names[len(names)-1]
		if template.IsTemplateName(last) {
			return names
		}
		for _, target := range r.Targets(resource, last) {
			if len(names) < maxMappings && !slices.Contains(names, target) {
				if found := follow(append(slices.Clip(names), target)); found != nil {
					return found
				}
			}
		}
		if exists(last) {
			return names
		}
		return nil
	}
	if names = follow([]string{name}); names == nil {
		return []string{name}, false
	}
	return names, true
}

// Size counts the entries that each use of the registry reads.
func (r Registry) Size() int { return len(r.patterns) + r.resources.Len() }
