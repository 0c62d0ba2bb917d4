package dataobject

import (
	"context"
	"sync"

	"tenon/shared/base/parallel"
	"tenon/shared/kubernetes/kubeapi"
)

// Snapshot lets the tasks of one process read all their objects with one list for each namespace. A write names
// the version that was listed, so it cannot overwrite a later one. A nil Snapshot reads each object by itself.
type Snapshot struct {
	lists parallel.Cache[listKey, map[string]*kubeapi.Object]
	// outdated has, as its keys, the objects that may have been written since the list.
	outdated sync.Map
	// plans holds what each object will be after a write that is planned, and not yet made. Nil means deleted.
	plans sync.Map
}

type listKey struct {
	cluster    kubeapi.Cluster
	collection kubeapi.Ref
}

type objectKey struct {
	server string
	ref    kubeapi.Ref
}

// List returns a namespace's objects by name, as they were when they were first asked for.
func (s *Snapshot) List(ctx context.Context, client *kubeapi.Client, kind kubeapi.Kind, namespace string) (map[string]*kubeapi.Object, error) {
	key := listKey{client.Cluster(), kubeapi.Ref{Kind: kind, Namespace: namespace}}
	return s.lists.Get(ctx, key, func() (map[string]*kubeapi.Object, error) {
		objects, err := client.List(ctx, kind, namespace, "")
		byName := make(map[string]*kubeapi.Object, len(objects))
		for _, object := range objects {
			byName[object.Metadata.Name] = object
		}
		return byName, err
	})
}

// covering returns the list in which to look up an object and its backup. It returns nil if they must be read by themselves.
func (s *Snapshot) covering(ctx context.Context, client *kubeapi.Client, ref kubeapi.Ref) (map[string]*kubeapi.Object, error) {
	if s == nil {
		return nil, nil
	}
	if _, isOutdated := s.outdated.Load(objectKey{client.Server(), ref}); isOutdated {
		return nil, nil
	}
	objects, err := s.List(ctx, client, ref.Kind, ref.Namespace)
	if kubeapi.IsForbidden(err) { // The user may still have rights to single names.
		return nil, nil
	}
	return objects, err
}

// forget marks an object as outdated in the list, so that it is read by itself from now on.
func (s *Snapshot) forget(client *kubeapi.Client, ref kubeapi.Ref) {
	if s != nil {
		s.outdated.Store(objectKey{client.Server(), ref}, nil)
	}
}

// dropPlan is called before an object is planned again.
func (s *Snapshot) dropPlan(client *kubeapi.Client, ref kubeapi.Ref) {
	if s != nil {
		s.plans.Delete(objectKey{client.Server(), ref})
	}
}

func (s *Snapshot) plan(client *kubeapi.Client, ref kubeapi.Ref, object *kubeapi.Object) {
	if s != nil {
		s.plans.Store(objectKey{client.Server(), ref}, object)
	}
}

// planned returns what an object will be, if a write to it is planned.
func (s *Snapshot) planned(client *kubeapi.Client, ref kubeapi.Ref) (*kubeapi.Object, bool) {
	if s == nil {
		return nil, false
	}
	stored, isPlanned := s.plans.Load(objectKey{client.Server(), ref})
	object, _ := stored.(*kubeapi.Object)
	return object, isPlanned
}
