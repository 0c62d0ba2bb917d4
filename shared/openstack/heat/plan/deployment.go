package plan

import (
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

func (k kind) isDeployment() bool { return k.rule() != nil && k.Rule.IsDeployment }

// judgeDeployment finds the inputs with replace_on_change. Heat compares those on any update of a deployment.
func (n *resourceNode) judgeDeployment() {
	if !n.new.isDeployment() || n.updates.truth == no || n.current.PhysicalID == "" {
		return
	}
	inputs, areKnown := n.configInputs(n.wanted("config"))
	if !areKnown {
		n.replaces.raise(maybe, n.updates.why[0]+" "+unknownNote("whether its config has an input with replace_on_change"))
		return
	}
	for _, input := range inputs {
		if flag := n.Read(input.Get("replace_on_change")); flag != nil && flag != false {
			differs := n.inputDiffers(input)
			if flag != true {
				differs = min(differs, maybe)
			}
			n.replaces.raise(min(differs, n.updates.truth), "input "+input.Text("name")+", which has replace_on_change")
		}
	}
}

// inputDiffers compares an input's new value with the one that was last deployed.
func (n *resourceNode) inputDiffers(input *value.Map) truth {
	name := input.Text("name")
	if name == "" || strings.HasPrefix(name, "deploy_") { // Heat sets these itself.
		return maybe
	}
	if n.changes.differing["config"] == no && n.changes.differing["input_values"] == no {
		return no
	}
	before, _ := n.configInputs(n.applied("config"))
	for _, old := range before {
		if old.Text("name") == name && old.Get("replace_on_change") == true {
			return expression.Differs(n.inputValue(old, n.applied("input_values")), n.inputValue(input, n.wanted("input_values")))
		}
	}
	return maybe // Without the flag, its value may have changed with no deployment.
}

func (n *resourceNode) inputValue(input *value.Map, values any) any {
	if given, _ := values.(*value.Map); given.Has(input.Text("name")) {
		return given.Get(input.Text("name"))
	} else if given == nil && values != nil {
		return n.newUnknown("")
	}
	return input.Get("default")
}

// configInputs returns the inputs of a config that exists, or that this update makes.
func (n *resourceNode) configInputs(id any) (inputs []*value.Map, areKnown bool) {
	if id == nil || id == "" {
		return nil, true
	}
	pending, isPending := id.(*unknown)
	if !isPending {
		return n.Cloud.ConfigInputs(text(id))
	}
	config := n.origins[pending]
	if config == nil || config.new == nil || config.new.rule() == nil {
		return nil, false
	}
	declared := config.wanted("inputs")
	list, isList := declared.([]any)
	inputs = value.Only[*value.Map](list)
	return inputs, declared == nil || isList && len(inputs) == len(list)
}
