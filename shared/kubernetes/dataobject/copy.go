package dataobject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// Source is the option copy_from.
type Source struct{ Namespace, Name string }

// Options declares its fields.
func (c *Source) Options() option.Set {
	return option.Set{
		{Name: "namespace", Into: &c.Namespace, Help: "Its namespace. By default that of the copy."},
		{Name: "name", Into: &c.Name, Help: "Its name. By default that of the copy."},
	}
}

// For returns the object that a copy is made from.
func (c *Source) For(copied kubeapi.Ref) kubeapi.Ref {
	return kubeapi.Ref{Kind: copied.Kind, Namespace: cmp.Or(c.Namespace, copied.Namespace), Name: cmp.Or(c.Name, copied.Name)}
}

func (s *Spec) checkSource() error {
	if s.copyFrom == nil {
		return nil
	}
	source := s.copyFrom.For(s.Ref)
	if source == s.Ref {
		return fmt.Errorf("option copy_from names %s itself", source)
	}
	return errors.Join(kubeapi.CheckName("copy_from.namespace", source.Namespace), kubeapi.CheckName("copy_from.name", source.Name))
}

// copySource puts the source's keys beneath the task's own. It tells whether the source exists.
func (o *observation) copySource(ctx context.Context) (exists bool, _ error) {
	source, err := o.readSource(ctx, o.copyFrom.For(o.Ref))
	if source == nil {
		return false, err
	}
	data := DataOf(source)
	o.maskValues(o.run, data)
	maps.Copy(data, o.Data)
	o.Data, o.TypeIfNew = data, cmp.Or(o.TypeIfNew, source.Type)
	return true, nil
}

// readSource returns the source as it will be once the writes that come before the copy's are made.
func (o *observation) readSource(ctx context.Context, ref kubeapi.Ref) (*kubeapi.Object, error) {
	if planned, isPlanned := o.Snapshot.planned(o.client, ref); isPlanned {
		return planned, nil
	}
	listed, err := o.Snapshot.covering(ctx, o.client, ref)
	source := listed[ref.Name]
	if err == nil && listed == nil {
		source, err = o.client.Get(ctx, ref)
	}
	if err != nil {
		return nil, fmt.Errorf("option copy_from: %w", err)
	}
	forecast := o.run.Forecasts.Map(o.forecastKey(ref))
	if forecast == nil || forecast.Text("since") != versionOf(source) {
		return source, nil
	} else if forecast.Get("deleted") == true {
		return nil, nil
	}
	stored, data := DataOf(source), Data{}
	for key, changes := range forecast.Map("keys").All() {
		if data[key] = stored[key]; changes == true {
			data[key] = placeholder.Text(ref.Name, key)
		}
	}
	source = kubeapi.NewObject(ref)
	source.Type = forecast.Text("type")
	setData(source, data)
	return source, nil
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

func (o *observation) forecastKey(ref kubeapi.Ref) string { return o.client.Server() + " " + ref.String() }

func versionOf(object *kubeapi.Object) string {
	if object == nil {
		return ""
	}
	return object.Metadata.ResourceVersion
}
