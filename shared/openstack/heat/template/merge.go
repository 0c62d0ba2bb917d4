package template

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// merge joins environments as python-heatclient does: later ones win, and mappings merge at every
// depth. A parameter with a merge strategy is merged as Heat would. The task's own parameters
// replace earlier values without merging.
func (in Inputs) merge(environments []*value.Map, parameters *value.Map) (*value.Map, error) {
	merged, strategies, types := value.MapOf(), value.MapOf(), typesIn(in.Templates()...)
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
				combined, err := applyStrategy(strategy, types[name], old, v)
				if err != nil {
					return nil, fmt.Errorf("merging parameter %s of the environments: %w", name, err)
				}
				merged.Map(section).Set(name, combined)
			}
		}
	}
	merged.Delete(mergeStrategies)
	merged.Set(Parameters, overriding(merged.Map(Parameters), parameters))
	for name, section := range merged.All() {
		if section == nil { // Heat refuses a section with nothing under it.
			merged.Delete(name)
		}
	}
	return merged, nil
}

// overriding returns an environment's parameters with the task's own in their place. Null is the same as left out.
func overriding(given, own *value.Map) *value.Map {
	merged := given.Clone()
	for name, v := range own.All() {
		merged.SetIf(v != nil, name, v)
	}
	return merged
}

// deepUpdate merges two mappings at every depth. A null in update does not remove a mapping.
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

func applyStrategy(strategy string, types []string, old, update any) (any, error) {
	if known := []string{"overwrite", "merge", "deep_merge"}; !slices.Contains(known, strategy) {
		return nil, option.Unknown("merge strategy", strategy, known)
	}
	if strategy == "overwrite" || len(types) == 0 {
		return update, nil
	}
	if unknown := placeholder.Find([]any{old, update}); unknown != "" {
		return unknown, nil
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

// join appends text and lists, and merges mappings. If deep is true, it joins their values too.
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
