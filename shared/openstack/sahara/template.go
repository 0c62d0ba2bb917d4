package sahara

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/lazy"
	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara/saharaapi"
)

// TemplateTask is the part of a task that is the same for both kinds of template. Nothing in it
// changes after Prepare.
type TemplateTask struct {
	Kind      saharaapi.Kind
	Fields    []Field
	Connector Connector

	name, state  string
	fieldOptions FieldOptions
	cloud        Cloud
}

// OptionsWith declares the shared options, and puts a module's own ones after name and state.
func (t *TemplateTask) OptionsWith(own ...option.Option) option.Set {
	return slices.Concat(option.Set{
		{
			Name: "name", Into: &t.name, Required: true, AlsoFor: option.EveryState,
			Help: "The template's name: up to 50 letters, digits, - and dots, as in a host's name.",
		},
		{Name: "state", Into: &t.state, Default: "present", Choices: []string{"present", "absent"}, Help: "Whether the template should exist."},
	}, own, t.fieldOptions.Declare(t.Fields), t.Connector.Options())
}

// Prepare checks the name, and signs in.
func (t *TemplateTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := CheckName(t.name); err != nil {
		return err
	}
	t.cloud, err = t.Connector.Connect(ctx, run.Env)
	return err
}

// NewPlanner starts an observation. It reads the current template, and puts its id in the result.
func (t *TemplateTask) NewPlanner(ctx context.Context, run *engine.Run) (*Planner, error) {
	run.Return(idKey, nil)
	listed, err := t.cloud.Client.Templates(ctx, t.Kind, t.name)
	if err != nil {
		return nil, err
	}
	p := &Planner{
		Comparer: Comparer{Directory: t.cloud.NewDirectory(), Secrets: run.Secrets},
		Client:   t.cloud.Client,
		Name:     t.name,
		Absent:   t.state == "absent",
		Desired:  t.fieldOptions.Values(),
		Current:  t.cloud.Client.FindOwn(listed, t.name),
		kind:     t.Kind,
		run:      run,
	}
	if p.Current != nil {
		run.Return(idKey, p.Current.ID)
	} else if !p.Absent && slices.ContainsFunc(listed, func(other *saharaapi.Template) bool { return other.Name == t.name }) {
		return nil, p.Refuse("created", "another project has a public template of that name, and Sahara refuses a second one; use another name")
	}
	return p, nil
}

const maxName = 50

var hostName = lazy.Regexp(`^[a-zA-Z]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\.[a-zA-Z]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*$`)

// CheckName refuses a name that Sahara does not accept for a template or a node group.
func CheckName(name string) error {
	if len(name) > maxName {
		return fmt.Errorf("%q is not a valid name in Sahara: it has more than %d characters", name, maxName)
	}
	if !hostName().MatchString(name) {
		return fmt.Errorf("%q is not a valid name in Sahara: start with a letter, and use only letters, digits, - and dots", name)
	}
	return nil
}
