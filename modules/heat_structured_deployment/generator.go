package heatstructureddeployment

import (
	"fmt"
	"slices"
	"strings"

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

	desired spec
	secrets *value.Map
}

// use sets the servers and the config to deploy.
func (g *generator) use(servers *value.Map, config *heatapi.Config) (err error) {
	if g.desired, g.secrets, err = newSpec(g.options, servers, config); err != nil {
		return err
	}
	for name, secret := range g.secrets.All() {
		g.env.Secrets.AddQuotable(name, secret)
	}
	return g.desired.checkStrict(g.secrets)
}

// Inputs refuses a stack that is not a deployment's, and generates the inputs to compare with one that is.
func (g *generator) Inputs(stack *heatapi.Stack) (template.Inputs, error) {
	switch {
	case stack == nil || slices.Contains(stack.Tags, tag):
	case slices.ContainsFunc(stack.Tags, func(other string) bool { return strings.HasPrefix(other, tagPrefix) }):
		return template.Inputs{}, fmt.Errorf("deployment %s was made by a later Tenon; upgrade the Tenon that runs this task", g.name)
	default:
		return template.Inputs{}, fmt.Errorf("stack %s exists, and is not a deployment that Tenon made; choose another name", g.name)
	}
	if g.state == "absent" {
		return template.Inputs{}, g.refusePartialRemoval(specOf(stack).Map("servers"))
	}
	return g.inputsForRound(specOf(stack).round()), nil
}

// refusePartialRemoval stops a deletion that names servers and leaves a deployed one out, since it would reach that one too.
func (g *generator) refusePartialRemoval(deployed *value.Map) error {
	given, err := g.serversByLabel()
	if err != nil && (g.server != "" || g.servers != nil && g.servers != "") { // A deletion need not name any.
		return err
	}
	named := map[any]bool{}
	for _, id := range given.All() {
		named[id] = true
	}
	others := slices.DeleteFunc(slices.Clone(deployed.Keys()), func(label string) bool { return named[deployed.Text(label)] })
	if len(named) == 0 || len(others) == 0 {
		return nil
	}
	return fmt.Errorf("state absent removes deployment %s from all its servers, and the task does not name %s; "+
		"to keep it on those servers, give them as servers with state present; to remove it from all of them, leave out server and servers", g.name, strings.Join(others, ", "))
}

// Revise starts a new round if the servers get something new in batches with pauses between them.
func (g *generator) Revise(stack *heatapi.Stack, changes []engine.Change) (template.Inputs, bool) {
	if !g.desired.pauses() || !g.redeploys(stack, changes) {
		return template.Inputs{}, false
	}
	return g.inputsForRound(specOf(stack).round() + 1), true
}

func (g *generator) inputsForRound(round int) template.Inputs {
	g.desired.Set("round", value.Int(round))
	return g.desired.stackInputs(g.secrets)
}

// redeploys tells whether the changes give something new to the servers that already have the config.
func (g *generator) redeploys(stack *heatapi.Stack, changes []engine.Change) bool {
	old := specOf(stack)
	before, after := engine.Sides(changes)
	return stack != nil && (!g.desired.deploysSameConfigAs(old) || !value.Equal(shownSecrets(old, before), shownSecrets(g.desired, after)))
}
