package ocsecrets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

const maxSecrets = 5000

var states = []string{dataobject.StatePresent, dataobject.StateAbsent}

// item is one secret in one namespace.
type item struct {
	kubeapi.Ref
	// source is the secret that it copies, or nil.
	source *kubeapi.Ref
	// after has the index of the source, if that is listed too.
	after    []int
	isAbsent bool
	// args is what its task is given.
	args *value.Map
}

// expand makes an item for each namespace of each entry of the option secrets.
func expand(entries []*value.Map, common *value.Map, inherited option.Set, secrets *mask.Secrets) (items []*item, _ error) {
	for i, entry := range entries {
		more, err := itemsOf(entry, common, inherited, secrets)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		if items = append(items, more...); len(items) > maxSecrets {
			return nil, fmt.Errorf("the list passes the limit of %d secrets, counting one for each namespace; split it into several tasks", maxSecrets)
		}
	}
	return items, order(items)
}

func itemsOf(entry, common *value.Map, inherited option.Set, secrets *mask.Secrets) (items []*item, _ error) {
	var name, namespace, state string
	var namespaces []string
	var source *dataobject.Source
	identifying := option.Set{
		{Name: "name", Into: &name, Required: true},
		{Name: "namespace", Into: &namespace, Default: "default"},
		{Name: "namespaces", Into: &namespaces},
		{Name: "state", Into: &state, Choices: states},
		{Name: "copy_from", Into: &source},
	}
	args := inherited.PassOn(common, entry)
	given := argsFor(args, identifying)
	if err := cmp.Or(placeholder.Check("option secrets", given), identifying.Bind(given, secrets)); err != nil {
		return nil, err
	}
	taskWide := argsFor(entry, inherited.Without(overridable...)).Keys()
	switch {
	case len(taskWide) > 0: // Pruning in one cluster must not go by the secrets that are listed for another.
		return nil, fmt.Errorf("give %s once, beside the option secrets, because it applies to all of them", taskWide[0])
	case entry.Has("namespaces") && entry.Get("namespace") != nil:
		return nil, errors.New("give namespace or namespaces, not both")
	case entry.Has("namespaces") && len(namespaces) == 0: // With prune, that would delete the secret everywhere.
		return nil, errors.New("option namespaces is empty; list at least one namespace, or leave it out")
	case namespaces == nil:
		namespaces = []string{namespace}
	}
	args.Delete("namespaces")
	for _, namespace := range namespaces {
		if err := cmp.Or(kubeapi.CheckName("name", name), kubeapi.CheckName("namespace", namespace)); err != nil {
			return nil, err
		}
		it := &item{Ref: kubeapi.Ref{Kind: kubeapi.Secret, Namespace: namespace, Name: name}, args: args.Clone(), isAbsent: state == dataobject.StateAbsent}
		it.args.Set("namespace", namespace)
		if source != nil && !it.isAbsent {
			it.source = new(source.For(it.Ref))
		}
		items = append(items, it)
	}
	return items, nil
}

// order puts each copy after its source.
func order(items []*item) error {
	index := map[kubeapi.Ref]int{}
	for i, it := range items {
		if _, isListed := index[it.Ref]; isListed {
			return fmt.Errorf("secret %s is listed twice", it.FullName())
		}
		index[it.Ref] = i
	}
	after := make([][]int, len(items))
	for i, it := range items {
		if it.source == nil {
			continue
		}
		if source, isListed := index[*it.source]; isListed && items[source].isAbsent {
			return fmt.Errorf("secret %s is a copy of %s, which is to be absent; delete the source in a later task", it.FullName(), it.source.FullName())
		} else if isListed {
			it.after, after[i] = []int{source}, []int{source}
		}
	}
	var names []string
	for _, i := range parallel.Cycle(after) {
		names = append(names, items[i].FullName())
	}
	if names != nil {
		return fmt.Errorf("these secrets form a cycle: %s", strings.Join(names, " copies "))
	}
	return nil
}

// neededBy returns the secrets that are listed, or are the source of one that is.
func neededBy(items []*item) map[kubeapi.Ref]bool {
	needed := map[kubeapi.Ref]bool{}
	for _, it := range items {
		needed[it.Ref] = true
		if it.source != nil {
			needed[*it.source] = true
		}
	}
	return needed
}
