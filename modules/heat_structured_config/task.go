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
	desired *value.Map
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
	return t.desired != nil && value.Equal(config.Config, t.desired)
}

func (t *task) planCreate(managed []*softwareconfig.Stored) engine.Plan {
	plan := engine.Plan{Subject: "Config " + t.name, Verb: "created"}
	var old *value.Map
	if len(managed) > 0 {
		plan.Verb, old = "replaced", managed[0].Config
	}
	for field, v := range t.desired.All() {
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
	id, err := softwareconfig.Create(ctx, t.client, t.name, t.desired)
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

// planRemoval removes all the configs but one. If the newest ones have the desired content, it keeps the
// oldest of those, so that runs which made them at the same time all keep the same one.
func (t *task) planRemoval(ctx context.Context, managed []*softwareconfig.Stored) (engine.Plan, error) {
	plan := engine.Plan{Subject: "Config " + t.name, State: "is absent", NotFound: true, Verb: "deleted"}
	keep := -1
	for keep+1 < len(managed) && t.isDesired(managed[keep+1]) {
		keep++
	}
	if keep >= 0 {
		plan.State, plan.Verb, plan.NotFound = "is as described", "rid of superseded copies", false
		t.run.Return("id", managed[keep].ID)
		managed = slices.Delete(managed, keep, keep+1)
	}
	ids, err := t.deletable(ctx, managed)
	if len(ids) == 0 {
		return plan, err
	}
	plan.Changes = []engine.Change{{Field: "ids", Old: ids}}
	plan.Apply = func(ctx context.Context) error {
		for _, id := range ids {
			if err := t.client.DeleteConfig(ctx, id); err != nil {
				return err
			}
		}
		return nil
	}
	return plan, nil
}

// deletable returns the ids of the configs that no deployment uses. One that is in use is an error
// for state absent, and otherwise a warning.
func (t *task) deletable(ctx context.Context, configs []*softwareconfig.Stored) (ids []string, err error) {
	if len(configs) == 0 {
		return nil, nil
	}
	used, err := t.client.ConfigsInUse(ctx)
	if err != nil {
		return nil, err
	}
	for _, config := range configs {
		switch {
		case !used[config.ID]:
			ids = append(ids, config.ID)
		case t.desired == nil:
			return nil, fmt.Errorf("config %s (%s) cannot be deleted, because a software deployment uses it; delete that first", t.name, config.ID)
		default:
			t.run.Warn("The superseded config %s stays, because a software deployment uses it.", config.ID)
		}
	}
	return ids, nil
}
