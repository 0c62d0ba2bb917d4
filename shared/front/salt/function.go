// Package salt speaks to the Salt extension, and in Salt's state return.
package salt

import (
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Function is a state or an execution function.
type Function struct {
	// Name is what users type: "heat.deployed".
	Name    string
	Summary string
	New     func() engine.Task
	// State is the value of the task's state option, which the function's name stands for.
	State string
	// Positional lists the arguments that may be given without their names, in order.
	Positional []string
	// Settings lists the keys of Salt's configuration that the task reads.
	Settings []string
	// Ignored is the prefix of arguments that are accepted, with a warning, and have no effect.
	Ignored string
	// Result makes this an execution function, and gives its result. An error is raised in Salt.
	Result func(out engine.Outcome, args *value.Map) (any, error)
}

// States returns NAME.present and NAME.absent for a module with a state option.
func States(name, what string, newTask func() engine.Task, settings []string) []Function {
	present := Function{
		Name: name + ".present", Summary: "Ensure that " + what + " exists as described.",
		New: newTask, State: "present", Positional: []string{"name"}, Settings: settings,
	}
	absent := present
	absent.Name, absent.Summary, absent.State = name+".absent", "Ensure that "+what+" does not exist.", "absent"
	return []Function{present, absent}
}

// Lister returns NAME.list, the execution function for a module's `state: list`.
func Lister(name, what string, newTask func() engine.Task, resultKey string) Function {
	return Function{
		Name: name + ".list", Summary: "Read " + what + ", and return `" + resultKey + "`.",
		New: newTask, State: "list", Positional: []string{"name", "namespace"}, Result: Returning(resultKey),
	}
}

// Returning is the Result of an execution function that gives one of the task's keys.
func Returning(key string) func(engine.Outcome, *value.Map) (any, error) {
	return func(out engine.Outcome, _ *value.Map) (any, error) { return out.Returned.Get(key), out.Err }
}

// Options lists the function's arguments.
func (f Function) Options() option.Set { return f.task().Options().Without("state") }

// saltOnly is a task with further options in Salt.
type saltOnly interface{ SaltOptions() option.Set }

type task struct{ engine.Task }

func (f Function) task() task { return task{f.New()} }

func (t task) Options() option.Set {
	if more, ok := t.Task.(saltOnly); ok {
		return append(t.Task.Options(), more.SaltOptions()...)
	}
	return t.Task.Options()
}

// StateReturn is the outcome as a state's return.
func StateReturn(name any, out engine.Outcome) *value.Map {
	var result any = out.Err == nil
	if out.Pending {
		result = nil
	}
	changes := value.MapOf()
	for _, change := range out.Changes {
		if change.Brief != nil {
			change.Old, change.New = change.Brief.Old, change.Brief.New
		} else {
			change.Old, change.New = value.Differing(change.Old, change.New)
		}
		changes.Set(change.Field, value.MapOf("old", change.Old, "new", change.New))
	}
	comment := strings.TrimSpace(out.Message + "\n" + out.Detail)
	state := value.MapOf("name", name, "result", result, "changes", changes, "comment", comment)
	if len(out.Warnings) > 0 {
		state.Set("warnings", out.Warnings)
	}
	for key, v := range out.Returned.All() {
		if !state.Has(key) && key != "state" {
			state.Set(key, v)
		}
	}
	return state
}

func (f Function) arguments(given *value.Map, run *engine.Run) *value.Map {
	args := given.Clone()
	for _, name := range given.Keys() {
		if f.Ignored != "" && strings.HasPrefix(name, f.Ignored) {
			run.Warn("%s is ignored, as it always was; use profile, cloud or auth.", name)
			args.Delete(name)
		}
	}
	if f.State != "" {
		args.Set("state", f.State)
	}
	return args
}
