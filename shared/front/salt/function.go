// Package salt is the Salt front: the protocol of the Salt extension, Salt's state return, its file
// server and its settings.
package salt

import (
	"fmt"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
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
	// Settings is nil unless the task takes its credentials from Salt's configuration.
	Settings *Settings
	// Pillar is nil unless the function takes data_pillar.
	Pillar *Pillar
	// Ignored is the prefix of arguments that are accepted, with a warning, and have no effect.
	Ignored string
	// Result makes this an execution function, and gives its result. An error is raised in Salt.
	Result func(out engine.Outcome, args *value.Map) (any, error)
}

// States returns NAME.present and NAME.absent for a module with a state option.
func States(name, what string, newTask func() engine.Task, settings *Settings) []Function {
	present := Function{
		Name: name + ".present", Summary: "Ensure that " + what + " exists as described.",
		New: newTask, State: "present", Positional: []string{"name"}, Settings: settings,
	}
	absent := present
	absent.Name, absent.Summary, absent.State = name+".absent", "Ensure that "+what+" does not exist.", "absent"
	return []Function{present, absent}
}

// WithPillar lets some functions take data_pillar.
func WithPillar(pillar Pillar, functions []Function) []Function {
	for i := range functions {
		functions[i].Pillar = &pillar
	}
	return functions
}

// Lister returns NAME.list, the execution function for a Kubernetes module's `state: list`.
func Lister(name, what string, newTask func() engine.Task, resultKey string) Function {
	return Function{
		Name: name + ".list", Summary: "Read " + what + ", and return `" + resultKey + "`.",
		New: newTask, State: "list", Positional: []string{"name", "namespace"}, Settings: Kubernetes, Result: Returning(resultKey),
	}
}

// Returning is the Result of an execution function that gives one of the task's keys.
func Returning(key string) func(engine.Outcome, *value.Map) (any, error) {
	return func(out engine.Outcome, _ *value.Map) (any, error) { return out.Returned.Get(key), out.Err }
}

// Options lists the function's arguments.
func (f Function) Options() option.Set { return f.task(nil).Options().Without("state") }

// Settings is the part of Salt's configuration that says how to reach a service.
type Settings struct {
	// Keys lists what the extension must look up, under the argument profile if that is given.
	Keys        []string
	profileHelp string
	credentials func(found *value.Map, profile string) *runenv.Credentials
}

func emptyProfileError(prefix string) error {
	return fmt.Errorf("the minion's configuration, grains and pillar have no %s* keys under that name", prefix)
}
