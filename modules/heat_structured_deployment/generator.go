package heatstructureddeployment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// generator makes the stack of a deployment, and describes its changes in the task's own terms.
type generator struct {
	*options
	env *runenv.Env

	wanted  spec
	secrets *value.Map
}

// use sets the servers and the config to deploy.
func (g *generator) use(servers, config *value.Map) (err error) {
	if g.wanted, g.secrets, err = newSpec(g.options, servers, config); err != nil {
		return err
	}
	g.env.Secrets.Add(g.secrets)
	return g.wanted.checkStrict(g.secrets)
}

// Inputs refuses a stack that is not a deployment's, and generates the inputs to compare with one that is.
func (g *generator) Inputs(stack *heatapi.Stack) (template.Inputs, error) {
	switch {
	case stack == nil || slices.Contains(stack.Tags, tag):
	case slices.ContainsFunc(stack.Tags, func(other string) bool { return strings.HasPrefix(other, tagPrefix) }):
		return template.Inputs{}, fmt.Errorf("deployment %s was made by a later Tenon; upgrade this one", g.name)
	default:
		return template.Inputs{}, fmt.Errorf("stack %s exists, and is not a deployment that Tenon made; choose another name", g.name)
	}
	if g.state == "absent" {
		return template.Inputs{}, nil
	}
	return g.inputsForRound(specOf(stack).round()), nil
}

// Revise starts a new round if the servers get something new in batches with pauses between them.
func (g *generator) Revise(stack *heatapi.Stack, changes []engine.Change) (template.Inputs, bool) {
	if !g.wanted.pauses() || !g.redeploys(stack, changes) {
		return template.Inputs{}, false
	}
	return g.inputsForRound(specOf(stack).round() + 1), true
}

func (g *generator) inputsForRound(round int) template.Inputs {
	g.wanted.Set("round", value.Int(round))
	return g.wanted.stackInputs(g.secrets)
}

// redeploys tells whether the changes give something new to the servers that already have the config.
func (g *generator) redeploys(stack *heatapi.Stack, changes []engine.Change) bool {
	old := specOf(stack)
	before, after := engine.Sides(changes)
	return stack != nil && (!g.wanted.sendsTheSameAs(old) || !value.Equal(shownSecrets(old, before), shownSecrets(g.wanted, after)))
}

func specOf(stack *heatapi.Stack) spec {
	if stack == nil {
		return spec{}
	}
	parsed, _ := value.ParseJSON([]byte(stack.Parameters.Text(specParameter))) // A damaged spec counts as none.
	stored, _ := parsed.(*value.Map)
	return spec{stored}
}

// Describe restates the changes of the generated stack in the task's own terms.
func (g *generator) Describe(stack *heatapi.Stack, ofStack []engine.Change) []engine.Change {
	old := specOf(stack)
	before, after := engine.Sides(ofStack)
	oldSecrets, newSecrets := shownSecrets(old, before), shownSecrets(g.wanted, after)

	if g.redeploys(stack, ofStack) && !slices.Contains(g.actions, "UPDATE") {
		g.env.Warn("actions lacks UPDATE, so the servers that already have the config do not get this change.")
	}
	for _, name := range newSecrets.Keys() {
		if v := old.inputsOf("", oldSecrets).Get(name); v != nil && !oldSecrets.Has(name) { // It has just become a secret.
			g.env.Secrets.Add(v)
			oldSecrets.Set(name, mask.Stars)
		}
	}

	var changes []engine.Change
	oldShown := old.shown(oldSecrets)
	for field, v := range g.wanted.shown(newSecrets).All() {
		if value.Equal(oldShown.Get(field), v) {
			continue
		}
		change := engine.Change{Field: field, Old: oldShown.Get(field), New: v}
		if field == "servers" && g.config.File() != "" {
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
