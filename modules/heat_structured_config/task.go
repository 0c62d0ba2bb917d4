package heatstructuredconfig

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/softwareconfig"
)

const (
	maxName = 255
	// maxCreates limits how often a config is created again because Heat does not list it as the newest.
	maxCreates = 4
)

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
		{Name: "name", Into: &t.name, Required: true, AlsoFor: option.EveryState, Help: "The config's name."},
		{Name: "state", Into: &t.state, Default: "present", Choices: []string{"present", "absent"}, Help: "Whether the config should exist."},
	}, t.definition.Options(), t.connection.Options())
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if len(t.name) > maxName || heatapi.IsID(t.name) {
		return fmt.Errorf("option name: a config's name must have at most %d bytes, and must not look like an id", maxName)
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
		plan.Verb, plan.Destroys, old = "replaced", engine.Replace, softwareconfig.Fields(&managed[0].Config)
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
	plan.Apply = func(ctx context.Context) error { return t.create(ctx, managed) }
	return plan
}

// create looks again afterwards, for an equal config that another run made at the same time.
func (t *task) create(ctx context.Context, superseded []*softwareconfig.Stored) error {
	managed, err := t.createNewest(ctx, superseded)
	// If another run has made a newer config with other content, that run removes what it supersedes.
	if newest := slices.IndexFunc(managed, t.isDesired); err == nil && newest >= 0 {
		var removal engine.Plan
		if removal, err = t.planRemoval(ctx, managed[newest:]); removal.Apply != nil {
			err = removal.Apply(ctx)
		}
	}
	return err
}

// createNewest creates the config, and returns the list that follows. Heat orders the configs of one
// second by their random ids, so if one that this supersedes is listed first, it tries a second later.
func (t *task) createNewest(ctx context.Context, superseded []*softwareconfig.Stored) ([]*softwareconfig.Stored, error) {
	isSuperseded := func(config *softwareconfig.Stored) bool {
		return slices.ContainsFunc(superseded, func(old *softwareconfig.Stored) bool { return old.ID == config.ID })
	}
	for range maxCreates {
		id, err := softwareconfig.Create(ctx, t.client, t.name, *t.desired)
		if err != nil {
			return nil, err
		}
		t.run.Return("id", id)
		managed, err := t.listManaged(ctx)
		own := slices.IndexFunc(managed, func(config *softwareconfig.Stored) bool { return config.ID == id })
		if err != nil || own < 0 || !slices.ContainsFunc(managed[:own], isSuperseded) {
			return managed, err
		}
		if err := parallel.Sleep(ctx, time.Second); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("config %s was created, but Heat lists an earlier one as the newest; check the clocks of Heat's hosts", t.name)
}
