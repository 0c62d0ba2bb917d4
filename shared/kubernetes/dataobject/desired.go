package dataobject

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// The control plane fills in tokenKeys in a secret of type tokenType, so Tenon never removes them.
const tokenType = "kubernetes.io/service-account-token"

var tokenKeys = []string{"token", "ca.crt", "namespace", "service-ca.crt"}

// desired returns what the current object should become. current is nil if there is none yet.
func (o *observation) desired(current *kubeapi.Object) (*kubeapi.Object, error) {
	s, desired := &o.Spec, kubeapi.NewObject(o.Ref)
	if current != nil {
		desired = current.Clone()
	}
	desired.Metadata.Labels = mergeMetadata(desired.Metadata.Labels, s.labels)
	if key, text := s.droppedLabel.key, s.droppedLabel.text; key != "" && desired.Metadata.Labels.Text(key) == text {
		desired.Metadata.Labels.Delete(key)
	}
	desired.Metadata.Annotations = mergeMetadata(desired.Metadata.Annotations, s.annotations)
	if s.Kind == kubeapi.Secret {
		desired.Type = cmp.Or(s.Type, desired.Type, s.TypeIfNew, "Opaque")
	}
	if s.immutable != nil {
		desired.Immutable = *s.immutable
	}
	stored := DataOf(current)
	if err := o.rotate(desired, stored); err != nil {
		return nil, err
	}
	setData(desired, s.desiredData(stored, desired.Type))
	for key, content := range DataOf(desired) { // Generated and copied values are in no option, so the front does not know them yet.
		if _, isGenerated := s.Defaults[key]; isGenerated || s.copyFrom != nil && s.Data[key] == content {
			s.maskForFrontToo(o.run, Data{key: content})
		}
	}
	if s.Kind == kubeapi.Secret && (s.Data != nil || s.removeKeys != nil) {
		blankOldValues(desired)
	}
	return desired, o.markForRestart(current, desired)
}

// desiredData combines three layers, of which the later wins: the defaults, the stored keys that are
// kept, and the task's data.
func (s *Spec) desiredData(stored Data, secretType string) Data {
	data := Data{}
	maps.Copy(data, s.Defaults)
	keepAll := s.Data == nil || s.appendKeys
	for key, content := range stored {
		_, hasDefault := s.Defaults[key]
		isTokenKey := secretType == tokenType && slices.Contains(tokenKeys, key)
		if keepAll || hasDefault || isTokenKey {
			data[key] = content
		}
	}
	maps.Copy(data, s.Data)
	maps.DeleteFunc(data, func(key, _ string) bool { return slices.Contains(s.removeKeys, key) })
	return data
}

// mergeMetadata adds the given labels or annotations to the stored ones. A null value removes one.
func mergeMetadata(stored, given *value.Map) *value.Map {
	merged := stored.Clone()
	for key, v := range given.All() {
		switch v := v.(type) {
		case nil: // Removed below, in one pass.
		case bool:
			merged.Set(key, strconv.FormatBool(v)) // Selectors use true, not Python's True.
		default:
			text, _ := value.ScalarText(v)
			merged.Set(key, text)
		}
	}
	merged.DeleteFunc(func(key string) bool { return given.Has(key) && given.Get(key) == nil })
	return merged
}
