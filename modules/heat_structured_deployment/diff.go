package heatstructureddeployment

import (
	"cmp"
	"slices"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Describe restates the changes of the generated stack in the task's own terms.
func (g *generator) Describe(stack *heatapi.Stack, stackChanges []engine.Change) (changes []engine.Change, causes []string) {
	old := specOf(stack)
	before, after := engine.Sides(stackChanges)
	oldSecrets, newSecrets := shownSecrets(old, before), shownSecrets(g.desired, after)

	if g.redeploys(stack, stackChanges) && !slices.Contains(g.actions, "UPDATE") {
		g.env.Warn("Option actions lacks UPDATE, so the servers that already have the config do not get this change.")
	}
	for _, name := range newSecrets.Keys() {
		if v := old.inputsOf("", oldSecrets).Get(name); v != nil && !oldSecrets.Has(name) { // It has just become a secret.
			g.env.Secrets.Add(v)
			oldSecrets.Set(name, mask.Stars)
		}
	}

	oldShown := old.shown(oldSecrets)
	for field, v := range g.desired.shown(newSecrets).All() {
		if value.Equal(oldShown.Get(field), v) {
			continue
		}
		change := engine.Change{Field: field, Old: oldShown.Get(field), New: v}
		if field == "servers" && g.config.File() != "" {
			removed, added := value.Differing(oldShown.Map(field), v)
			change.Brief = &engine.Change{Old: removed.(*value.Map).Keys(), New: added.(*value.Map).Keys()}
		}
		changes = append(changes, change)
	}
	if changes == nil && stackChanges != nil {
		return []engine.Change{{Field: "stack", Old: "generated otherwise", New: "generated from the task"}}, nil
	}
	return changes, g.causes(old, changes)
}

// causes names the options that differ. The changes do not, since they show the config, with the
// inputs in it, under each server.
func (g *generator) causes(old spec, changes []engine.Change) (causes []string) {
	for field, v := range g.desired.All() {
		isShown := slices.ContainsFunc(changes, func(change engine.Change) bool { return change.Field == field })
		if field != "round" && !value.Equal(old.Get(field), v) || field == "input_values" && isShown {
			causes = append(causes, field)
		}
	}
	return causes
}

// shownSecrets returns the text that stands for each secret input on one side of the stack's diff:
// stars, with a note if the value changed.
func shownSecrets(s spec, side *value.Map) *value.Map {
	shown := value.MapOf()
	for _, name := range value.Only[string](s.List("secret_inputs")) {
		shown.Set(name, cmp.Or(side.Map(template.Parameters).Text(secretPrefix+name), mask.Stars))
	}
	return shown
}

// shown is the spec as a diff shows it: each server's own config in place of the common one.
func (s spec) shown(shownSecrets *value.Map) *value.Map {
	if s.fields == nil {
		return nil
	}
	servers := value.MapOf()
	for label, id := range s.Map("servers").All() {
		config, _ := s.derive(s.inputsOf(label, shownSecrets))
		servers.Set(label, value.MapOf("server", id, "config", config))
	}
	values := s.Map("input_values").Clone()
	values.Update(shownSecrets)
	shown := s.Clone()
	shown.Update(value.MapOf("servers", servers, "input_values", values))
	shown.Delete("config")
	shown.Delete("round")
	return shown
}
