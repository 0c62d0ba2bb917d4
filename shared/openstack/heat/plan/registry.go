package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/glob"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// maxMappings stops a pattern that matches its own result, as `A*: AB*` does.
const maxMappings = 20

// registry is the resource_registry as one stack sees it. Nested stacks share what they do not alter.
type registry struct {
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

func newRegistry(section *value.Map) registry {
	patterns := slices.DeleteFunc(slices.Clone(section.Keys()), func(key string) bool {
		return !strings.HasSuffix(key, "*") || template.IsTemplateName(section.Text(key))
	})
	return registry{types: section, patterns: patterns, resources: section.Map("resources")}.withSpreading()
}

func (r registry) withSpreading() registry {
	for _, resource := range r.resources.Keys() {
		for from, to := range r.resources.Map(resource).All() {
			if to, isType := to.(string); isType && !template.IsTemplateName(to) && !template.IsTemplateName(r.types.Text(to)) {
				r.spreading = append(slices.Clip(r.spreading), from)
			}
		}
	}
	return r
}

// maySpreadTo tells whether a resource may get a type that the registry means for another.
func (r registry) maySpreadTo(resource string, k kind) bool {
	return slices.ContainsFunc(k.names, func(name string) bool {
		return slices.Contains(r.spreading, name) && !r.resources.Map(resource).Has(name)
	})
}

// targets lists what a type is mapped to, in the order in which Heat tries them: the mapping for the one
// resource, and then the others by their keys. A pattern thus comes before a type that it matches.
func (r registry) targets(resource, name string) (targets []string) {
	keys := slices.DeleteFunc(slices.Clone(r.patterns), func(pattern string) bool {
		return !strings.HasPrefix(name, strings.TrimSuffix(pattern, "*")) || r.types.Text(pattern) == name
	})
	if !slices.Contains(r.wrapped, name) {
		keys = append(keys, name)
	}
	targets = []string{r.resources.Map(resource).Text(name)}
	for _, key := range slices.Sorted(slices.Values(keys)) {
		target := r.types.Text(key)
		if stem, keepsEnd := strings.CutSuffix(target, "*"); keepsEnd && key != name {
			target = stem + name[len(key)-1:]
		}
		targets = append(targets, target)
	}
	if name == typeScaled {
		targets = []string{typeInstance}
	}
	return slices.DeleteFunc(targets, func(target string) bool { return target == "" || target == name || strings.HasSuffix(target, "*") })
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
	inner.resources.Update(r.resources.Map(resource))
	if d != nil && d.isTemplate() && len(d.names) > 1 {
		if from := d.names[len(d.names)-2]; !r.resources.Map(resource).Has(from) {
			inner.wrapped = append(slices.Clip(r.wrapped), from)
		}
	}
	return inner.withSpreading()
}

// restricts tells whether restricted_actions forbids "update" or "replace" for a resource.
func (r registry) restricts(resource, action string) bool {
	return slices.ContainsFunc(r.resources.Keys(), func(pattern string) bool {
		restricted := r.resources.Map(pattern).Get("restricted_actions")
		list, _ := restricted.([]any)
		return (restricted == action || slices.Contains(list, any(action))) && glob.IsValid(pattern) && glob.Match(pattern, resource)
	})
}

// kind is what a type's name means.
type kind struct {
	// names has the type as written, and then each name that it is mapped to.
	names []string
	// Type is nil for a template, which is the last of the names.
	*schema.Type
	// isShipped is false for a type that is neither a template nor in the table. isFound is false if the
	// cloud does not know it either.
	isShipped, isFound bool
}

func (k kind) isTemplate() bool { return k.Type == nil }

func (k kind) is(names ...string) bool { return k.Type != nil && slices.Contains(names, k.Name) }

func (k kind) lastName() string { return k.names[len(k.names)-1] }

// rule is nil for a template, and for a type that was not checked.
func (k kind) rule() *schema.Rule {
	if k.isTemplate() {
		return nil
	}
	return k.Rule
}

// resolve follows the last of names through the stack's registry, and then through the cloud's.
func (s *side) resolve(resource string, names ...string) kind {
	s.Spend(expression.MappingCost + expression.ReadingCost*len(s.registry.patterns))
	name := names[len(names)-1]
	if template.IsTemplateName(name) {
		return kind{names: names, isShipped: true, isFound: true}
	}
	for _, target := range s.registry.targets(resource, name) {
		if len(names) < maxMappings && !slices.Contains(names, target) {
			if k := s.resolve(resource, append(slices.Clip(names), target)...); k.isFound {
				return k
			}
		}
	}
	if shipped := s.stack.shippedType(name); shipped != nil {
		return kind{names: names, Type: shipped, isShipped: true, isFound: true}
	}
	if clouds := s.stack.Cloud.Type(name); clouds != nil {
		return kind{names: append(slices.Clip(names), clouds.Name), Type: clouds, isShipped: clouds.Name != name, isFound: true}
	}
	return kind{names: names, Type: schema.Unshipped(name)}
}

func (p *planner) shippedType(name string) *schema.Type {
	if _, isRead := p.shipped[name]; !isRead {
		p.shipped[name] = schema.Shipped(name)
	}
	return p.shipped[name]
}
