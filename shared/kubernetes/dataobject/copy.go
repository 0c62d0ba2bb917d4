package dataobject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"tenon/shared/base/option"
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

// copySource adds the source's keys to the task's own, which win. It tells whether the source exists.
func (o *observation) copySource(ctx context.Context) (exists bool, _ error) {
	source, err := o.readSource(ctx, o.copyFrom.For(o.Ref))
	if source == nil {
		return false, err
	}
	data := DataOf(source)
	o.maskValues(o.run, data)
	if len(data) == 0 {
		return true, fmt.Errorf("option copy_from: %s holds no key; to empty the copy, give data: {} in its place", o.copyFrom.For(o.Ref))
	}
	maps.DeleteFunc(data, func(key, _ string) bool { _, isGenerated := o.Defaults[key]; return isGenerated })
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
	return o.asForeseen(ref, source), nil
}
