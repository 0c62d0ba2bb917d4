package forecast

import (
	"slices"
	"strings"

	"tenon/shared/value"
)

// definition is a resource on one side, evaluated.
type definition struct {
	// raw is as written.
	raw               *value.Map
	written, resolved string
	// enabled is true, or else what remains of a condition that only Heat can decide.
	enabled    any
	properties *value.Map
	// rest is the metadata, dependencies and policies.
	rest *value.Map
}

// define returns nil for a resource that is not there, or is switched off.
func (s *side) define(name string) *definition {
	raw := section(s.template, "resources").Map(name)
	if raw == nil {
		return nil
	}
	d := &definition{raw: raw, written: text(part(raw, "type")), enabled: true, rest: value.MapOf()}
	if condition := part(raw, "condition"); condition != nil {
		d.enabled = s.condition(condition, 0)
	}
	if enabled, known := d.enabled.(bool); known && !enabled {
		return nil
	}
	d.resolved = resolve(s.registry, name, d.written)
	d.properties, _ = s.evaluate(part(raw, "properties")).(*value.Map)
	if d.written == "" { // A group's member whose whole definition, or whose type, only Heat can work out.
		d.properties = opaque(raw).(*value.Map)
	}
	for _, field := range []string{"metadata", "depends_on", "deletion_policy", "update_policy", "external_id"} {
		if v := part(raw, field); v != nil {
			d.rest.Set(field, s.evaluate(v))
		}
	}
	return d
}

func (d *definition) kind() string {
	if d == nil {
		return ""
	}
	return d.resolved
}

func (d *definition) property(name string) any {
	if d == nil {
		return nil
	}
	return d.properties.Get(name)
}

// resolve follows a type through the registry: a mapping for the one resource first, then one for
// the type, then a pattern.
func resolve(registry *value.Map, resource, kind string) string {
	for seen := []string{}; !slices.Contains(seen, kind); {
		seen = append(seen, kind)
		kind = resolveOnce(registry, resource, kind)
	}
	return kind
}

func resolveOnce(registry *value.Map, resource, kind string) string {
	for _, to := range []string{registry.Map("resources").Map(resource).Text(kind), registry.Text(kind)} {
		if to != "" {
			return to
		}
	}
	for _, pattern := range slices.Backward(slices.Sorted(slices.Values(registry.Keys()))) {
		prefix, isPattern := strings.CutSuffix(pattern, "*")
		if to := registry.Text(pattern); isPattern && strings.HasPrefix(kind, prefix) && to != "" && to != kind {
			if stem, keepsEnd := strings.CutSuffix(to, "*"); keepsEnd {
				return stem + kind[len(prefix):]
			}
			return to
		}
	}
	return kind
}

// registryWithin is the registry as a resource's nested stack sees it.
func registryWithin(registry *value.Map, resource string, d *definition) *value.Map {
	within, resources := registry.Clone(), value.MapOf()
	for _, pattern := range registry.Map("resources").Keys() {
		if glob(pattern, resource) {
			resources.Update(registry.Map("resources").Map(pattern))
		}
	}
	within.Set("resources", resources)
	if d != nil && d.written != d.resolved {
		within.Delete(d.written) // So that a template may wrap the very type that it stands in for.
	}
	return within
}
