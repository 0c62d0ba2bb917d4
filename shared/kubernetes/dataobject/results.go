package dataobject

import (
	"unicode/utf8"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// returnObject puts an object in the task's result. The object is nil if there is none. Only state
// list returns a secret's values.
func (o *observation) returnObject(object *kubeapi.Object) {
	data, decoded := DataOf(object), value.MapOf()
	if o.isOneOfMany {
		return
	} else if o.IsBrief {
		o.run.Return("data_keys", mask.Verbatim{Value: data.sortedKeys()})
		return
	}
	var shown any
	switch {
	case object == nil:
		shown = value.MapOf()
	case o.State == StateList:
		o.maskForFrontToo(o.run, data)
		shown = mask.Verbatim{Value: object.Document()}
		if o.Decode {
			decoded = o.textValues(data)
		}
	case o.Kind == kubeapi.Secret:
		shown = withoutValues(object)
	default:
		shown = object.Document()
	}
	o.returnResults(shown, object != nil, data.sortedKeys(), decoded)
}

// returnList puts objects in the task's result as one List, as `oc get` shows them.
func (o *observation) returnList(objects []*kubeapi.Object) {
	items := make([]any, len(objects))
	for i, object := range objects {
		o.maskForFrontToo(o.run, DataOf(object))
		items[i] = object.Document()
	}
	list := value.MapOf("apiVersion", "v1", "kind", "List", "items", items)
	o.returnResults(mask.Verbatim{Value: list}, true, nil, value.MapOf())
}

func (o *observation) returnResults(shown any, exists bool, keys []string, decoded *value.Map) {
	results := o.client.ModuleResults(o.Ref, []any{shown}, exists)
	results.Set("data_keys", mask.Verbatim{Value: keys})
	results.Set("decoded", mask.Verbatim{Value: decoded})
	o.run.Return("module_results", results)
}

// textValues returns the keys whose values are UTF-8, and warns about the others.
func (o *observation) textValues(data Data) *value.Map {
	texts := value.MapOf()
	for _, key := range data.sortedKeys() {
		if utf8.ValidString(data[key]) {
			texts.Set(key, data[key])
		} else {
			o.run.Warn("Key %s is not UTF-8 text, so decoded leaves it out; results has it in base64.", key)
		}
	}
	return texts
}

// withoutValues returns a secret's document without its data or the annotations that copy it. The
// type and the metadata, apart from annotations, are not masked: they equal a value only by chance.
func withoutValues(secret *kubeapi.Object) *value.Map {
	shown, metadata := secret.Document(), value.MapOf()
	for field, v := range shown.Map("metadata").All() {
		switch field {
		case "managedFields":
		case "annotations":
			annotations := secret.Metadata.Annotations.Clone()
			annotations.DeleteFunc(holdsSecretValues)
			metadata.Set(field, annotations)
		default:
			metadata.Set(field, mask.Verbatim{Value: v})
		}
	}
	shown.Set("metadata", metadata)
	shown.Delete("data")
	shown.Set("type", mask.Verbatim{Value: typeOrNil(secret)})
	return shown
}
