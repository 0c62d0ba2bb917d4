package dataobject

import (
	"maps"
	"unicode/utf8"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// changes lists how two objects differ, with secret values masked. current may be nil.
func changes(current, desired *kubeapi.Object) []engine.Change {
	if current == nil {
		current = new(kubeapi.Object)
	}
	var found []engine.Change
	add := func(field string, before, after any) {
		if !value.Equal(before, after) {
			found = append(found, engine.Change{Field: field, Old: before, New: after})
		}
	}
	addMetadata := func(field string, before, after *value.Map) {
		onlyBefore, onlyAfter := value.Differing(before, after)
		before, after = mask.Pair(onlyBefore.(*value.Map), onlyAfter.(*value.Map), holdsSecretValues)
		before.Delete(string(restartRecord)) // It lasts only as long as the run.
		after.Delete(string(restartRecord))
		add(field, before, after)
	}
	if before, after := DataOf(current), DataOf(desired); !maps.Equal(before, after) {
		found = append(found, dataChange(desired.Kind, before, after))
	}
	add("type", typeOrNil(current), typeOrNil(desired))
	add("immutable", current.Immutable, desired.Immutable)
	addMetadata("labels", current.Metadata.Labels, desired.Metadata.Labels)
	addMetadata("annotations", current.Metadata.Annotations, desired.Metadata.Annotations)
	return found
}

func typeOrNil(object *kubeapi.Object) any {
	if object.Type == "" {
		return nil
	}
	return object.Type
}

// dataChange shows a secret's keys without their values. For a config map it shows the values that
// are text, and its brief form shows only the keys that differ.
func dataChange(kind kubeapi.Kind, current, desired Data) engine.Change {
	before, after := current.asMap(), desired.asMap()
	maskedBefore, maskedAfter := mask.Pair(before, after, func(string) bool { return true })
	if kind == kubeapi.Secret {
		return engine.Change{Field: "data", Old: maskedBefore, New: maskedAfter}
	}
	brief := new(engine.Change)
	brief.Old, brief.New = value.Differing(maskedBefore, maskedAfter)
	isBinary := func(key string) bool { return !utf8.ValidString(current[key]) || !utf8.ValidString(desired[key]) }
	before, after = mask.Pair(before, after, isBinary)
	return engine.Change{Field: "data", Old: before, New: after, Brief: brief}
}
