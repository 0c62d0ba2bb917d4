package template

import (
	"slices"
	"strconv"

	"tenon/shared/base/value"
)

// Place returns where the value at path in f.Template is written, as value.SourceMap.Place does.
// A template has no places if it comes from Heat, or if the task gives it as a mapping.
func (f File) Place(path ...string) (place value.Place, found bool) { return f.source.Place(path...) }

// EnvironmentPlace returns where the value at path in in.Environment is written. If several
// environments give the value, or add to it, that is in the last of them.
//
// If no environment gives the value, found is false and the place is that of the nearest value above
// it. If the task gives it in a mapping, found is false and the place is empty.
func (in Inputs) EnvironmentPlace(path ...string) (place value.Place, found bool) {
	var merged any = in.Environment
	candidates := in.layers
	for depth, step := range path {
		if depth == 2 && slices.Contains(parameterSections, path[0]) {
			merged, candidates = in.asDeclared(path[1], merged, candidates)
		}
		inner, innerCandidates := descend(merged, candidates, step)
		if len(innerCandidates) == 0 {
			place, _ = lastPlace(candidates)
			return place, false
		}
		merged, candidates = inner, innerCandidates
	}
	return lastPlace(candidates)
}

// Duplicates lists the keys that are written twice in a template or an environment.
func (in Inputs) Duplicates() []value.Duplicate {
	duplicates := in.Top.source.Duplicates()
	for _, file := range in.Files {
		duplicates = append(duplicates, file.source.Duplicates()...)
	}
	for _, l := range in.layers {
		duplicates = append(duplicates, l.source.Duplicates()...)
	}
	return duplicates
}

// EmptySections lists the sections of the environments that have nothing under them, which Load drops.
func (in Inputs) EmptySections() (places []value.Place) {
	for _, l := range in.layers {
		sections, _ := l.value.(*value.Map)
		for name, section := range sections.All() {
			if place, found := l.source.Place(name); section == nil && found {
				places = append(places, place)
			}
		}
	}
	return places
}

// layer is one of the environments that were merged, or the value at path in it.
type layer struct {
	source *value.SourceMap
	path   []string
	value  any
}

func (l layer) child(step string, v any) layer {
	return layer{l.source, append(slices.Clip(l.path), step), v}
}

func lastPlace(layers []layer) (value.Place, bool) {
	for _, l := range slices.Backward(layers) {
		// A section that the task adds to is still placed in a file. A value that it overrides is not.
		if l.source != nil || len(l.path) > 1 {
			return l.source.Place(l.path...)
		}
	}
	return value.Place{}, false
}

// descend takes one step into a merged value, and returns the layers that it may come from.
func descend(merged any, layers []layer, step string) (inner any, candidates []layer) {
	if list, isList := merged.([]any); isList {
		return descendList(list, layers, step)
	}
	mapping, _ := merged.(*value.Map)
	if !mapping.Has(step) {
		return nil, nil
	}
	inner = mapping.Get(step)
	for _, l := range layers {
		// A null that did not reach the merged value has overridden nothing.
		if own, _ := l.value.(*value.Map); own.Has(step) && (own.Get(step) != nil || inner == nil) {
			candidates = append(candidates, l.child(step, own.Get(step)))
		}
	}
	return inner, candidates
}

// descendList finds an item by its value, because joining lists changes indexes. It tells equal
// items apart by counting them from the end.
func descendList(merged []any, layers []layer, step string) (item any, candidates []layer) {
	index, err := strconv.Atoi(step)
	if err != nil || index < 0 || index >= len(merged) {
		return nil, nil
	}
	item = merged[index]
	for _, l := range layers {
		own, _ := l.value.([]any)
		for i, other := range own {
			if value.Equal(other, item) {
				candidates = append(candidates, l.child(strconv.Itoa(i), other))
			}
		}
	}
	for _, later := range merged[index+1:] {
		if len(candidates) > 0 && value.Equal(later, item) {
			candidates = candidates[:len(candidates)-1]
		}
	}
	return item, candidates[max(len(candidates)-1, 0):]
}

// asDeclared converts a parameter's values to its type, as a merge strategy does, so that an item of
// a merged list can be traced to text such as "a,b".
func (in Inputs) asDeclared(name string, merged any, layers []layer) (any, []layer) {
	declaring := slices.DeleteFunc(in.Templates(), func(t *value.Map) bool { return !declarations(t).Has(name) })
	types := typesIn(declaring...)[name]
	if len(types) == 0 {
		return merged, layers
	}
	layers = slices.Clone(layers)
	for i := range layers {
		layers[i].value = Typed(types[0], layers[i].value)
	}
	return Typed(types[0], merged), layers
}
