package heatstructureddeployment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/softwareconfig"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

type task struct {
	options
	run    *engine.Run
	client *heatapi.Client
	stack  *stack.Stack

	wanted  spec
	secrets *value.Map
	// seen is the stack as last read, or nil.
	seen *heatapi.Stack
	// rolling says that the servers are to get something new, and newRound that the pauses are due again.
	rolling, newRound bool
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, err error) {
	if t.stack == nil {
		if err := t.prepare(ctx, run); err != nil {
			return plan, err
		}
	}
	switch {
	case t.state == "absent":
		plan, err = t.stack.Absent(ctx)
	case t.wanted.fields == nil:
		plan = engine.Plan{Verb: "deployed", Missing: fmt.Errorf("there is no config %s; create it first", t.config.reference)}
		plan.Changes = []engine.Change{{Field: "config", New: t.config.reference}}
	default:
		plan, err = t.present(ctx)
	}
	plan.Subject = "Deployment " + t.name
	if apply := plan.Apply; apply != nil {
		plan.Apply = func(ctx context.Context) error { return t.report(ctx, apply(ctx)) }
	}
	return plan, t.report(ctx, err)
}

func (t *task) prepare(ctx context.Context, run *engine.Run) (err error) {
	t.run = run
	for _, name := range t.secretInputs {
		run.Secrets.Add(t.inputValues.Get(name))
	}
	if err := heatapi.CheckName(t.name); err != nil {
		return err
	}
	if t.client, err = heatapi.Connect(ctx, run, &t.Connection); err != nil {
		return err
	}
	if t.state == "present" {
		if err := t.loadSpec(ctx); err != nil {
			return err
		}
	}
	t.stack = stack.New(stack.Spec{
		Name: t.name, Tags: []string{tag}, Wait: t.wait, Timeout: time.Duration(t.timeoutSeconds) * time.Second,
	}, t.client, run)
	t.stack.Hooks = stack.Hooks{Admit: t.admit, Describe: t.describe, Seen: func(stack *heatapi.Stack) { t.seen = stack }}
	return nil
}

// loadSpec leaves the spec empty if the config that the task names does not exist.
func (t *task) loadSpec(ctx context.Context) error {
	servers, err := t.labelledServers()
	if err != nil {
		return err
	}
	config, err := t.loadConfig(ctx)
	if config == nil || err != nil {
		return err
	}
	if t.wanted, t.secrets, err = newSpec(&t.options, servers, config); err != nil {
		return err
	}
	t.run.Secrets.Add(t.secrets)
	return t.wanted.checkStrict(t.secrets)
}

func (t *task) loadConfig(ctx context.Context) (*value.Map, error) {
	if t.config == nil {
		return nil, errors.New("option config is required")
	}
	if t.config.reference == "" {
		return t.config.Load(ctx, &t.run.Files)
	}
	found, err := softwareconfig.Find(ctx, t.client, t.config.reference)
	if found == nil {
		return nil, err
	}
	return found.Config, nil
}

// present plans twice for a change that rolls with pauses, since only the first plan can tell that
// a new round is due.
func (t *task) present(ctx context.Context) (engine.Plan, error) {
	t.newRound = false
	plan, err := t.stack.Present(ctx)
	if t.newRound = t.rolling && t.wanted.pauses(); err != nil || !t.newRound {
		return plan, err
	}
	return t.stack.Present(ctx)
}

// admit refuses a stack that is not a deployment's, and generates the inputs to compare with one that is.
func (t *task) admit(stack *heatapi.Stack) (template.Inputs, error) {
	switch {
	case stack == nil || slices.Contains(stack.Tags(), tag):
	case slices.ContainsFunc(stack.Tags(), func(other string) bool { return strings.HasPrefix(other, tagPrefix) }):
		return template.Inputs{}, fmt.Errorf("deployment %s was made by a later Tenon; upgrade this one", t.name)
	default:
		return template.Inputs{}, fmt.Errorf("stack %s exists, and is not a deployment that Tenon made; choose another name", t.name)
	}
	if t.state == "absent" {
		return template.Inputs{}, nil
	}
	stored, _ := specOf(stack).Get("round").(value.Number)
	round, _ := strconv.Atoi(string(stored)) // A new deployment starts at 0.
	if t.newRound {
		round++
	}
	t.wanted.Set("round", value.Int(round))
	return t.wanted.stackInputs(t.secrets), nil
}

func specOf(stack *heatapi.Stack) spec {
	if stack == nil {
		return spec{}
	}
	parsed, _ := value.ParseJSON([]byte(stack.Fields.Map("parameters").Text(specParameter))) // A damaged one is none.
	stored, _ := parsed.(*value.Map)
	return spec{stored}
}

// describe restates the changes of the generated stack in the task's own terms.
func (t *task) describe(stack *heatapi.Stack, ofStack []engine.Change) []engine.Change {
	old := specOf(stack)
	before, after := engine.Sides(ofStack)
	oldSecrets, newSecrets := shownSecrets(old, before), shownSecrets(t.wanted, after)
	t.rolling = stack != nil && (!t.wanted.sendsTheSameAs(old) || !value.Equal(oldSecrets, newSecrets))

	if t.rolling && !slices.Contains(t.actions, "UPDATE") {
		t.run.Warn("actions lacks UPDATE, so the servers that already have the config do not get this change.")
	}
	for _, name := range newSecrets.Keys() {
		if v := old.inputsOf("", oldSecrets).Get(name); v != nil && !oldSecrets.Has(name) { // It has just become a secret.
			t.run.Secrets.Add(v)
			oldSecrets.Set(name, mask.Stars)
		}
	}

	var changes []engine.Change
	oldShown := old.shown(oldSecrets)
	for field, v := range t.wanted.shown(newSecrets).All() {
		if value.Equal(oldShown.Get(field), v) {
			continue
		}
		change := engine.Change{Field: field, Old: oldShown.Get(field), New: v}
		if field == "servers" && t.config.File() != "" {
			gone, come := value.Differing(oldShown.Map(field), v)
			change.Brief = &engine.Change{Old: gone.(*value.Map).Keys(), New: come.(*value.Map).Keys()}
		}
		changes = append(changes, change)
	}
	if changes == nil && ofStack != nil {
		return []engine.Change{{Field: "stack", Old: "generated otherwise", New: "generated from the task"}}
	}
	return changes
}

// shownSecrets returns each secret input as a side of the stack's diff has it: stars, and whether it changed.
func shownSecrets(s spec, side *value.Map) *value.Map {
	shown := value.MapOf()
	for _, name := range value.Only[string](s.List("secret_inputs")) {
		shown.Set(name, cmp.Or(side.Map(template.Parameters).Text(secretPrefix+name), mask.Stars))
	}
	return shown
}
