package dataobject

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// changes lists how two objects differ. The old one may be nil.
func changes(old, wanted *value.Map) []engine.Change {
	var found []engine.Change
	add := func(field string, before, after any) {
		if !value.Equal(before, after) {
			found = append(found, engine.Change{Field: field, Old: before, New: after})
		}
	}
	if !maps.Equal(DataOf(old), DataOf(wanted)) {
		found = append(found, dataChange(wanted.Text("kind"), DataOf(old), DataOf(wanted)))
	}
	add("type", old.Get("type"), wanted.Get("type"))
	add("immutable", isImmutable(old), isImmutable(wanted))
	for _, field := range []string{"labels", "annotations"} {
		before, after := value.Differing(old.Map("metadata").Map(field), wanted.Map("metadata").Map(field))
		before, after = mask.Pair(before.(*value.Map), after.(*value.Map), func(name string) bool {
			return slices.Contains(annotationsWithValues, name)
		})
		add(field, before, after)
	}
	return found
}

// dataChange names the keys. Only a config map's own diff has their values.
func dataChange(kind string, old, wanted Data) engine.Change {
	before, after := asMap(old), asMap(wanted)
	maskedBefore, maskedAfter := mask.Pair(before, after, func(string) bool { return true })
	if kind == Secret {
		return engine.Change{Field: "data", Old: maskedBefore, New: maskedAfter}
	}
	brief := new(engine.Change)
	brief.Old, brief.New = value.Differing(maskedBefore, maskedAfter)
	before, after = mask.Pair(before, after, func(key string) bool { return !utf8.ValidString(old[key] + "\n" + wanted[key]) })
	return engine.Change{Field: "data", Old: before, New: after, Brief: brief}
}

func asMap(data Data) *value.Map {
	m := value.MapOf()
	for _, key := range data.keys() {
		m.Set(key, data[key])
	}
	return m
}

// needsReplacing says why the server would refuse to update old into wanted, or returns "".
func needsReplacing(old, wanted *value.Map) string {
	switch {
	case old.Text("type") != wanted.Text("type"):
		return fmt.Sprintf("its type cannot change from %s to %s", old.Text("type"), wanted.Text("type"))
	case isImmutable(old) && (!isImmutable(wanted) || !maps.Equal(DataOf(old), DataOf(wanted))):
		return "it is immutable"
	default:
		return ""
	}
}
