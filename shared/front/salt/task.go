package salt

import (
	"context"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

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
