// Package dataobject plans the life of a Secret or a ConfigMap: an object that holds bytes under keys.
package dataobject

import (
	"encoding/base64"
	"maps"
	"slices"
	"unicode/utf8"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// The kinds of object.
const (
	Secret    = "Secret"
	ConfigMap = "ConfigMap"
)

// Data is the bytes under each key.
type Data map[string]string

func (d Data) keys() []string { return slices.Sorted(maps.Keys(d)) }

// DataOf decodes an object's data. The object may be nil.
func DataOf(object *value.Map) Data {
	data := Data{}
	for _, field := range []string{"data", "binaryData"} {
		for _, key := range object.Map(field).Keys() {
			data[key] = object.Map(field).Text(key)
			if field == "binaryData" || object.Text("kind") == Secret {
				decoded, _ := base64.StdEncoding.DecodeString(data[key]) // The server encoded it.
				data[key] = string(decoded)
			}
		}
	}
	return data
}

func setData(object *value.Map, data Data) {
	plain, binary := value.MapOf(), value.MapOf()
	for _, key := range data.keys() {
		switch encoded := base64.StdEncoding.EncodeToString([]byte(data[key])); {
		case object.Text("kind") == Secret:
			plain.Set(key, encoded)
		case utf8.ValidString(data[key]):
			plain.Set(key, data[key])
		default:
			binary.Set(key, encoded)
		}
	}
	object.Set("data", plain)
	if object.Delete("binaryData"); binary.Len() > 0 {
		object.Set("binaryData", binary)
	}
}

func blank(ref kubeapi.Ref) *value.Map {
	return value.MapOf("apiVersion", "v1", "kind", ref.Kind, "metadata", value.MapOf("name", ref.Name, "namespace", ref.Namespace))
}

func withMetadata(object *value.Map, edit func(metadata *value.Map)) *value.Map {
	edited, metadata := object.Clone(), object.Map("metadata").Clone()
	edit(metadata)
	edited.Set("metadata", metadata)
	return edited
}

// asNew drops what ties an object to one stored instance, so that it can be created.
func asNew(object *value.Map) *value.Map {
	return withMetadata(object, func(metadata *value.Map) {
		for _, field := range []string{"uid", "resourceVersion", "creationTimestamp", "managedFields", "selfLink"} {
			metadata.Delete(field)
		}
	})
}

func isImmutable(object *value.Map) bool { return object.Get("immutable") == true }

func isTerminating(object *value.Map) bool {
	return object.Map("metadata").Get("deletionTimestamp") != nil
}

// annotationsWithValues are where tools keep a second copy of a secret's data.
var annotationsWithValues = []string{
	"kubectl.kubernetes.io/last-applied-configuration", "kapp.k14s.io/original", "openshift.io/token-secret.value",
}

// withoutValues is a secret as a result may show it.
func withoutValues(secret *value.Map) *value.Map {
	shown := withMetadata(secret, func(metadata *value.Map) {
		metadata.Delete("managedFields")
		for field, v := range metadata.All() {
			if field != "annotations" {
				metadata.Set(field, mask.Verbatim{Value: v})
				continue
			}
			annotations := metadata.Map(field).Clone()
			for _, name := range annotationsWithValues {
				annotations.Delete(name)
			}
			metadata.Set(field, annotations)
		}
	})
	shown.Delete("data")
	shown.Set("type", mask.Verbatim{Value: secret.Get("type")})
	return shown
}
