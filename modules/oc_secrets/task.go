package ocsecrets

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/secrettask"
)

// overridable names the options of oc_secret that may be given both for all the secrets and for one.
var overridable = []string{"namespace", "state", "create_namespace", "force"}

type task struct {
	newSecret   func() *secrettask.Task
	given       []*value.Map
	prune       *prune
	concurrency int

	items    []*item
	snapshot dataobject.Snapshot
	client   *kubeapi.Client
}

func newTask() engine.Task { return &task{newSecret: secrettask.New} }

// inherited declares the options that are passed on to each secret. Here they are only validated.
func (t *task) inherited() option.Set {
	unused := t.newSecret()
	options := append(unused.Options().Only(overridable...), unused.Spec.Connection.Options().Without("debug")...)
	options[slices.Index(overridable, "state")] = option.Option{
		Name: "state", Into: new(string), Default: dataobject.StatePresent, Choices: states, Help: "Whether the secrets should exist.",
	}
	return append(options, new(engine.Guard).Option())
}

func (t *task) Options() option.Set {
	return slices.Concat(option.Set{
		{
			Name: "secrets", Into: &t.given, Required: true, Placeholders: option.Planned, AlsoFor: option.EveryState,
			Help: "The secrets. Each takes the options of `oc_secret`, which win over those given here, but not those that name the cluster. It also takes `namespaces`: " +
				"a list, in place of `namespace`, that puts a secret in each. In Salt, each also takes `data_pillar`.",
		},
		{
			Name: "prune", Into: &t.prune, AlsoFor: option.EveryState,
			Help: "Stamp the listed secrets with an owner, and delete those with that stamp that are no longer listed.",
		},
		{Name: "concurrency", Into: &t.concurrency, Default: 10, Min: 1, AlsoFor: option.EveryState, Help: "How many secrets are planned, or written, at a time."},
	}, t.inherited().ForEveryState()) // Each secret has a state of its own.
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if t.items, err = expand(t.given, run.Args, t.inherited(), run.Secrets); err != nil {
		return fmt.Errorf("option secrets: %w", err)
	}
	if t.prune == nil {
		return nil
	}
	if err := t.prune.validate(t.items); err != nil {
		return fmt.Errorf("option prune: %w", err)
	}
	connection := t.newSecret().Spec.Connection
	if err := connection.Options().Bind(argsFor(run.Args, connection.Options()), run.Secrets); err != nil {
		return err
	}
	t.client, err = connection.Connect(ctx, run.Env, run.Args)
	if run.OnlyReadsFiles { // Such a run never connects, but must go on to find the files of each secret.
		t.prune, err = nil, nil
	}
	return err
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	parts := &engine.Parts{Key: "secrets", Concurrency: t.concurrency, KeepGoing: true, IsBrief: true}
	for _, it := range t.items {
		parts.List = append(parts.List, engine.Part{Name: it.FullName(), Args: it.args, After: it.after, New: t.newPart})
	}
	if t.prune != nil {
		parts.List = append(parts.List, t.pruningParts(ctx, run)...)
	}
	return engine.Plan{Parts: parts}, nil
}

// argsFor returns the arguments that belong to the given options.
func argsFor(args *value.Map, options option.Set) *value.Map {
	chosen := value.MapOf()
	for _, o := range options {
		for _, name := range o.Names() {
			chosen.SetIf(args.Get(name) != nil, name, args.Get(name))
		}
	}
	return chosen
}
