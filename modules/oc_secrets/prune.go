package ocsecrets

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/lazy"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

// ownerLabel marks a secret that its owner may prune. The manual calls it the stamp.
const ownerLabel = "tenon.cloud/owner"

// prune is the option of that name.
type prune struct {
	owner      string
	namespaces []string
	allowEmpty bool
}

func (p *prune) Options() option.Set {
	return option.Set{
		{Name: "owner", Into: &p.owner, Required: true, Help: "A name that only this list uses. It is stored in the label `" + ownerLabel + "`."},
		{Name: "namespaces", Into: &p.namespaces, Required: true, Help: "The namespaces in which to delete."},
		{Name: "allow_empty", Into: &p.allowEmpty, Default: false, Help: "Allow a `secrets` with none that is to be present, which deletes all of the owner's."},
	}
}

var labelValue = lazy.Regexp(`^[a-zA-Z0-9]([-_.a-zA-Z0-9]{0,61}[a-zA-Z0-9])?$`)

func (p *prune) validate(items []*item) error {
	switch {
	case !labelValue().MatchString(p.owner):
		return fmt.Errorf("owner %q cannot be a label's value; use up to 63 letters, digits, -, _ and dots", p.owner)
	case len(p.namespaces) == 0 || len(p.namespaces) > maxSecrets:
		return fmt.Errorf("namespaces must list from 1 to %d namespaces", maxSecrets)
	case !p.allowEmpty && !slices.ContainsFunc(items, func(it *item) bool { return !it.isAbsent }):
		return errors.New("no listed secret has state present, so every secret of the owner would be deleted; if that is meant, set allow_empty")
	}
	var problems []error
	for _, namespace := range p.namespaces {
		problems = append(problems, kubeapi.CheckName("namespaces", namespace))
	}
	return errors.Join(problems...)
}

// pruningParts returns a deletion for each of the owner's secrets that is not listed. Each waits for every listed one to succeed.
func (t *task) pruningParts(ctx context.Context, run *engine.Run) []engine.Part {
	afterAll := make([]int, len(t.items))
	for i := range afterAll {
		afterAll[i] = i
	}
	namespaces, needed := value.Distinct(t.prune.namespaces), neededBy(t.items)
	parts := make([][]engine.Part, len(namespaces))
	parallel.InOrder(make([][]int, len(namespaces)), t.concurrency, func(i int) {
		var stored map[string]*kubeapi.Object
		err := parallel.Try(func() (err error) {
			stored, err = t.snapshot.List(ctx, t.client, kubeapi.Secret, namespaces[i])
			return err
		})
		if err != nil {
			parts[i] = []engine.Part{{Name: namespaces[i] + "/*", New: func() engine.Task { return listFailure{err} }}}
			return
		}
		for _, name := range slices.Sorted(maps.Keys(stored)) {
			ref := kubeapi.Ref{Kind: kubeapi.Secret, Namespace: namespaces[i], Name: name}
			if stored[name].Metadata.Labels.Text(ownerLabel) == t.prune.owner && !needed[ref] {
				parts[i] = append(parts[i], engine.Part{Name: ref.FullName(), Args: t.deletion(ref, run.Args), After: afterAll, New: t.newDeletion})
			}
		}
	})
	return slices.Concat(parts...)
}

// deletion returns the arguments that delete a secret, unless it has lost the owner's label meanwhile.
func (t *task) deletion(ref kubeapi.Ref, common *value.Map) *value.Map {
	return t.inherited().PassOn(common, value.MapOf(
		"name", ref.Name, "namespace", ref.Namespace, "state", dataobject.StateAbsent, "label_selector", ownerLabel+"="+t.prune.owner,
	))
}

func (t *task) newDeletion() engine.Task {
	p := t.newPart().(*part)
	p.Spec.WhyAbsent = "pruned: it is no longer listed"
	return p
}

// listFailure is the part that reports a namespace which could not be pruned.
type listFailure struct{ cause error }

func (listFailure) Options() option.Set                        { return nil }
func (listFailure) Prepare(context.Context, *engine.Run) error { return nil }
func (f listFailure) Observe(context.Context, *engine.Run) (engine.Plan, error) {
	return engine.Plan{}, f.cause
}
