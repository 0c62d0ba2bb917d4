package template

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

var sections = []string{Parameters, ParameterDefaults, Registry, EventSinks, encryptedNames, mergeStrategies}

func parseEnvironment(data []byte) (*value.Map, error) {
	environment, err := value.ParseMap(data)
	for name, section := range environment.All() {
		wanted := value.Kind(value.MapOf())
		if name == EventSinks || name == encryptedNames {
			wanted = value.Kind([]any{})
		}
		if !slices.Contains(sections, name) {
			return nil, option.Unknown("section", name, sections)
		} else if section != nil && value.Kind(section) != wanted {
			return nil, fmt.Errorf("%s must be %s, but is %s", name, wanted, value.Kind(section))
		}
	}
	return environment, err
}

// merge joins environments as python-heatclient does: later ones win, and mappings merge at every
// depth. A parameter with a merge strategy is merged as Heat would. The task's parameters win whole.
func (in Inputs) merge(environments []*value.Map, parameters *value.Map) (*value.Map, error) {
	merged, strategies, types := value.MapOf(), value.MapOf(), typesIn(in.templates()...)
	for _, environment := range environments {
		strategies.Update(environment.Map(mergeStrategies))
		previous := merged
		merged = deepUpdate(previous, environment)
		for _, section := range parameterSections {
			for name, v := range environment.Map(section).All() {
				old := previous.Map(section).Get(name)
				strategy := cmp.Or(strategies.Text(name), environment.Map(mergeStrategies).Text("default"))
				if old == nil || v == nil || strategy == "" {
					continue
				}
				combined, err := combine(strategy, types[name], old, v)
				if err != nil {
					return nil, fmt.Errorf("merging parameter %s of the environments: %w", name, err)
				}
				merged.Map(section).Set(name, combined)
			}
		}
	}
	merged.Delete(mergeStrategies)
	own := merged.Map(Parameters).Clone()
	for name, v := range parameters.All() {
		if v != nil {
			own.Set(name, v)
		}
	}
	merged.Set(Parameters, own)
	for name, section := range merged.All() {
		if section == nil { // A heading with nothing under it, which Heat would refuse.
			merged.Delete(name)
		}
	}
	return merged, nil
}

func deepUpdate(old, update *value.Map) *value.Map {
	merged := old.Clone()
	for key, v := range update.All() {
		if inner, isMap := v.(*value.Map); isMap {
			merged.Set(key, deepUpdate(old.Map(key), inner))
		} else if v != nil || old.Map(key) == nil {
			merged.Set(key, v)
		}
	}
	return merged
}

func combine(strategy string, types []string, old, update any) (any, error) {
	if known := []string{"overwrite", "merge", "deep_merge"}; !slices.Contains(known, strategy) {
		return nil, option.Unknown("merge strategy", strategy, known)
	}
	if strategy == "overwrite" || len(types) == 0 {
		return update, nil
	}
	old, update = Typed(types[0], old), Typed(types[0], update)
	if _, isBool := old.(bool); isBool || value.Kind(old) != value.Kind(update) {
		return nil, fmt.Errorf("%s does not apply to %s and %s", strategy, value.Kind(old), value.Kind(update))
	}
	if n, isNumber := old.(value.Number); isNumber {
		return sum(n, update.(value.Number)), nil
	}
	return join(old, update, strategy == "deep_merge"), nil
}

// join appends text and lists, and merges mappings, their values too if deep.
func join(old, update any, deep bool) any {
	if value.Kind(old) != value.Kind(update) {
		return update
	}
	switch old := old.(type) {
	case string:
		return old + update.(string)
	case []any:
		return slices.Concat(old, update.([]any))
	case *value.Map:
		merged := old.Clone()
		for key, v := range update.(*value.Map).All() {
			if v != nil && deep {
				v = join(old.Get(key), v, deep)
			}
			if v != nil {
				merged.Set(key, v)
			}
		}
		return merged
	default:
		return update
	}
}

func sum(a, b value.Number) value.Number {
	intA, errA := strconv.Atoi(string(a))
	intB, errB := strconv.Atoi(string(b))
	if errA == nil && errB == nil {
		return value.Int(intA + intB)
	}
	floatA, _ := strconv.ParseFloat(string(a), 64)
	floatB, _ := strconv.ParseFloat(string(b), 64)
	return value.Float(floatA + floatB)
}

// tidy reduces an environment to what has an effect, which is also what Heat keeps of it.
func tidy(environment *value.Map) *value.Map {
	tidied := value.MapOf(Registry, tidyRegistry(environment.Map(Registry)), EventSinks, environment.List(EventSinks))
	for _, section := range parameterSections {
		given := value.MapOf()
		for name, v := range environment.Map(section).All() {
			if v != nil {
				given.Set(name, v)
			}
		}
		tidied.Set(section, given)
	}
	return tidied
}

func tidyRegistry(registry *value.Map) *value.Map {
	tidied := value.MapOf()
	for key, v := range registry.All() {
		if inner, isMap := v.(*value.Map); isMap {
			if v = tidyRegistry(inner); v.(*value.Map).Len() == 0 {
				continue
			}
		}
		// Heat registers each template that is used as a type under its own name.
		if v != nil && v != any(key) && key != "base_url" {
			tidied.Set(key, v)
		}
	}
	return tidied
}

// dropCopiedTypes discounts the entries that Heat adds to a registry: when a type is mapped by a
// pattern or for one resource, it stores that mapping under the type's own name too.
func dropCopiedTypes(stored, wanted *value.Map) {
	patterns := slices.DeleteFunc(slices.Clone(stored.Keys()), func(key string) bool { return !strings.HasSuffix(key, "*") })
	forOneResource := map[[2]string]bool{}
	for _, name := range stored.Map("resources").Keys() {
		rules := stored.Map("resources").Map(name)
		for _, from := range rules.Keys() {
			forOneResource[[2]string{from, rules.Text(from)}] = true
		}
	}
	stored.DeleteFunc(func(from string) bool {
		to := stored.Text(from)
		if to == "" || wanted.Has(from) || strings.HasSuffix(from, "*") {
			return false
		}
		return forOneResource[[2]string{from, to}] || slices.ContainsFunc(patterns, func(pattern string) bool {
			return strings.HasPrefix(from, strings.TrimSuffix(pattern, "*")) && stored.Text(pattern) == to
		})
	})
}
