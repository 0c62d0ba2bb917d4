package dataobject

import (
	"tenon/shared/base/mask"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// asForeseen returns an object, which may be nil, as an earlier task of a check run would leave it.
func (o *observation) asForeseen(ref kubeapi.Ref, source *kubeapi.Object) *kubeapi.Object {
	forecast := o.run.Forecasts.Map(o.forecastKey(ref))
	if forecast == nil || forecast.Text("since") != versionOf(source) {
		return source
	} else if forecast.Get("deleted") == true {
		return nil
	}
	stored, data := DataOf(source), Data{}
	for key, changes := range forecast.Map("keys").All() {
		data[key] = stored[key]
		if changes == true {
			data[key] = placeholder.Text(ref.Name, key)
		}
	}
	source = kubeapi.NewObject(ref)
	source.Type = forecast.Text("type")
	setData(source, data)
	return source
}

// foresee tells later copies what a write that was not made would leave. A forecast goes to the front, so it
// has no values: it says only which keys would change.
func (o *observation) foresee(engine.Impact) *value.Map {
	o.Snapshot.plan(o.client, o.Ref, o.planned)
	keys, stored, data := value.MapOf(), DataOf(o.current), DataOf(o.planned)
	for _, key := range data.sortedKeys() {
		before, existed := stored[key]
		keys.Set(key, !existed || before != data[key])
	}
	forecast := value.MapOf("since", versionOf(o.current), "deleted", o.planned == nil, "keys", keys)
	if o.planned != nil {
		forecast.Set("type", o.planned.Type)
	}
	o.run.Forecast(o.forecastKey(o.Ref), mask.Verbatim{Value: forecast})
	return nil
}

func (o *observation) forecastKey(ref kubeapi.Ref) string {
	return o.client.Server() + " " + ref.String()
}

func versionOf(object *kubeapi.Object) string {
	if object == nil {
		return ""
	}
	return object.Metadata.ResourceVersion
}
