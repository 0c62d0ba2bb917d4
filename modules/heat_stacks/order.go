package heatstacks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stacktask"
)

const dependsOn = "depends_on"

// item is one stack of the list, with the options that decide its place in the order.
type item struct {
	name, state string
	wait        bool
	dependsOn   []string
	sources     stacktask.Sources

	// args is what its task is given, and task is the latest one.
	args *value.Map
	task *stacktask.Task
}

func newItem(args *value.Map, secrets *mask.Secrets) (*item, error) {
	it := &item{args: args}
	options := option.Set{
		{Name: "name", Into: &it.name, Required: true},
		{Name: "state", Into: &it.state},
		{Name: "wait", Into: &it.wait, Default: true},
		{Name: dependsOn, Into: &it.dependsOn},
		it.sources.Option(),
	}
	given := value.MapOf()
	for _, o := range options {
		given.Set(o.Name, args.Get(o.Name))
	}
	if err := options.Bind(given, secrets); err != nil {
		return nil, err
	}
	if args.Delete(dependsOn); it.isAbsent() {
		args.Delete(it.sources.Option().Name) // For a deletion, it only decides the order.
	}
	if slices.ContainsFunc(append(it.sources.Stacks(), it.name), heatapi.IsID) {
		return nil, errors.New("give each stack by its name, since the order cannot be worked out from an id")
	}
	return it, it.sources.Check()
}

func (it *item) isAbsent() bool { return it.state == stacktask.Absent }

func indexOf(list []*item, name string) int {
	return slices.IndexFunc(list, func(it *item) bool { return it.name == name })
}

// order lists, for each stack, those that must be dealt with before it. A stack is deleted before those that it needs.
func order(list []*item) (after [][]int, err error) {
	needs := make([][]int, len(list))
	for i, it := range list {
		if needs[i], err = it.needs(list); err != nil {
			return nil, err
		} else if slices.ContainsFunc(list[:i], func(other *item) bool { return strings.EqualFold(other.name, it.name) }) {
			return nil, fmt.Errorf("stack %s is listed twice", it.name) // Heat may take two cases of a name as one.
		}
	}
	if cycle := parallel.Cycle(needs); cycle != nil {
		names := make([]string, len(cycle))
		for at, i := range cycle {
			names[at] = list[i].name
		}
		return nil, fmt.Errorf("these stacks form a cycle: %s", strings.Join(names, " needs "))
	}
	after = make([][]int, len(list))
	for i := range list {
		for _, needed := range needs[i] {
			first, second := needed, i
			if list[i].isAbsent() {
				first, second = i, needed
			} else if list[needed].isAbsent() {
				return nil, fmt.Errorf("stack %s needs %s, which is to be absent; keep that stack, or remove the dependency", list[i].name, list[needed].name)
			}
			if !list[first].wait {
				return nil, fmt.Errorf("stack %s has wait: false, but %s must wait for it; remove wait: false", list[first].name, list[second].name)
			}
			after[second] = append(after[second], first)
		}
	}
	return after, nil
}

// needs returns the indexes of the stacks that this one names. An output may also be that of a stack outside the list.
func (it *item) needs(list []*item) (indexes []int, _ error) {
	for _, name := range slices.Concat(it.dependsOn, it.sources.Stacks()) {
		if i := indexOf(list, name); i >= 0 {
			indexes = append(indexes, i)
		} else if slices.Contains(it.dependsOn, name) {
			var names []string
			for _, other := range list {
				names = append(names, other.name)
			}
			return nil, fmt.Errorf("%s of stack %s: %w", dependsOn, it.name, option.Unknown("stack", name, names))
		}
	}
	return value.Distinct(indexes), nil
}
