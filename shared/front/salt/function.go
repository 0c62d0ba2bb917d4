// Package salt is the Salt front: the protocol of the Salt extension, Salt's state return, its file
// server and its settings.
package salt

import (
	"context"
	"slices"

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

// withSaltOptions is a task that takes more options in Salt than in Ansible.
type withSaltOptions interface{ SaltOptions() option.Set }

// task is a module's task, with the options and settings that Salt adds.
type task struct {
	engine.Task
	settings *Settings
	// own is the options that the front deals with before the task runs.
	own option.Set
	// found is the values of the settings' keys.
	found   *value.Map
	profile string
}

func (f Function) task(found *value.Map) *task {
	t := &task{Task: f.New(), settings: f.Settings, own: f.Pillar.options(), found: found}
	if f.Result == nil {
		t.own = append(t.own, renderingOptions()...)
	}
	return t
}

const rendererOption = "renderer"

// OfEveryState names the options that the front gives to every state.
var OfEveryState = []string{rendererOption, "template_context"}

func renderingOptions() option.Set {
	return option.Set{
		{
			Name: rendererOption, Into: new(string), Choices: []string{"jinja"},
			Help: "Render each file that an option names, in memory. The files that a template names in turn are not rendered.",
		},
		{
			Name: "template_context", Into: new(*value.Map), Placeholders: option.AsText,
			Help: "Variables for `renderer`, besides `pillar`, `grains`, `salt` and the rest of Salt's own.",
		},
	}
}

func (t *task) Options() option.Set {
	options := append(t.Task.Options(), t.own...)
	if more, ok := t.Task.(withSaltOptions); ok {
		options = append(options, more.SaltOptions().ForEveryState()...)
	}
	if t.settings != nil {
		options = append(options, option.Option{Name: "profile", Into: &t.profile, AlsoFor: option.EveryState, Help: t.settings.profileHelp})
	}
	return options
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) error {
	t.giveCredentials(run)
	return t.Task.Prepare(ctx, run)
}

func (t *task) Guess(ctx context.Context, run *engine.Run, worst engine.Plan, unset []string) (engine.Plan, error) {
	guesser, canGuess := t.Task.(engine.Guesser)
	if !canGuess || slices.Contains(unset, "profile") {
		return worst, nil
	}
	t.giveCredentials(run)
	return guesser.Guess(ctx, run, worst, unset)
}

func (t *task) giveCredentials(run *engine.Run) {
	if t.settings != nil {
		run.Credentials = t.settings.credentials(t.found, t.profile)
	}
}
