package heatstructuredconfig

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/softwareconfig"
)

const maxName = 255

type task struct {
	connection  heatapi.Connector
	name, state string
	definition  softwareconfig.Definition

	run    *engine.Run
	client *heatapi.Client
	// desired is nil for state absent.
	desired *heatapi.Config
}

func newTask() engine.Task { return &task{connection: new(heatapi.Connection)} }

func (t *task) Options() option.Set {
	return slices.Concat(option.Set{
		{Name: "name", Into: &t.name, Required: true, Help: "The config's name."},
		{Name: "state", Into: &t.state, Default: "present", Choices: []string{"present", "absent"}, Help: "Whether the config should exist."},
	}, t.definition.Options(), t.connection.Options())
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if len(t.name) > maxName || heatapi.IsID(t.name) {
		return fmt.Errorf("option name: it must have at most %d bytes, and not look like an id", maxName)
	}
	if t.state == "present" {
		if t.desired, err = t.definition.Load(ctx, run.Files); err != nil {
			return err
		}
	}
	t.run = run
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	managed, err := t.listManaged(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	run.Return("id", nil)
	if t.desired != nil && (len(managed) == 0 || !t.isDesired(managed[0])) {
		return t.planCreate(managed), nil
	}
	return t.planRemoval(ctx, managed)
}

// listManaged reads the configs of the name that Tenon made, newest first.
func (t *task) listManaged(ctx context.Context) ([]*softwareconfig.Stored, error) {
	configs, err := softwareconfig.ListByName(ctx, t.client, t.name)
	return slices.DeleteFunc(configs, func(config *softwareconfig.Stored) bool { return !config.Managed }), err
}

func (t *task) isDesired(config *softwareconfig.Stored) bool {
	return t.desired != nil && value.Equal(softwareconfig.Fields(&config.Config), softwareconfig.Fields(t.desired))
}

func (t *task) planCreate(managed []*softwareconfig.Stored) engine.Plan {
	plan := engine.Plan{Subject: "Config " + t.name, Verb: "created"}
	var old *value.Map
	if len(managed) > 0 {
		plan.Verb, old = "replaced", softwareconfig.Fields(&managed[0].Config)
	}
	for field, v := range softwareconfig.Fields(t.desired).All() {
		if !value.Equal(old.Get(field), v) {
			change := engine.Change{Field: field, Old: old.Get(field), New: v}
			if file := t.definition.File(); field == "config" && file != "" {
				change.Brief = &engine.Change{New: file}
			}
			plan.Changes = append(plan.Changes, change)
		}
	}
	plan.Apply = t.create
	return plan
}

// create looks again afterwards, for an equal config that another run made at the same time.
func (t *task) create(ctx context.Context) error {
	id, err := softwareconfig.Create(ctx, t.client, t.name, *t.desired)
	if err != nil {
		return err
	}
	t.run.Return("id", id)
	managed, err := t.listManaged(ctx)
	// If another run has made a newer config with other content, that run removes what it supersedes.
	if newest := slices.IndexFunc(managed, t.isDesired); err == nil && newest >= 0 {
		var removal engine.Plan
		if removal, err = t.planRemoval(ctx, managed[newest:]); removal.Apply != nil {
			err = removal.Apply(ctx)
		}
	}
	return err
}
