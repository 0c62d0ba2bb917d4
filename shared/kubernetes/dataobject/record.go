package dataobject

import (
	"fmt"

	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

const recordFormat = value.Number("1")

// record is the name of an annotation in which Tenon keeps JSON from one run to the next.
type record string

// read returns nil if the object, which may be nil, has no such annotation.
func (r record) read(object *kubeapi.Object) (*value.Map, error) {
	if object == nil || !object.Metadata.Annotations.Has(string(r)) {
		return nil, nil
	}
	fields, err := value.ParseMap([]byte(object.Metadata.Annotations.Text(string(r))))
	if err != nil || fields.Get("format") != recordFormat {
		return nil, fmt.Errorf("the annotation %s of %s is damaged or from a later Tenon; upgrade Tenon, or remove the annotation", r, object.Metadata.Name)
	}
	return fields, nil
}

// write removes the annotation if fields is nil.
func (r record) write(object *kubeapi.Object, fields *value.Map) {
	annotations := object.Metadata.Annotations.Clone()
	annotations.Delete(string(r))
	if fields != nil {
		versioned := value.MapOf("format", recordFormat)
		versioned.Update(fields)
		annotations.Set(string(r), string(value.JSON(versioned)))
	}
	object.Metadata.Annotations = annotations
}
