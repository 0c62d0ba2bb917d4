package plan

import (
	"cmp"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

const (
	typeNone  = "OS::Heat::None"
	typeValue = "OS::Heat::Value"
)

// node is one resource, before and after.
type node struct {
	frame      *frame
	name, path string
	// old is nil if the stored inputs do not define it, and new if the wanted ones do not.
	old, new *definition
	// child is its nested stack, if Tenon can see into that.
	child *frame
	// own is its step, with no action if it is untouched. steps adds those of what is nested in it.
	own   engine.Step
	steps []engine.Step
}

// node works a resource out when it is first needed, so that references are followed in their order.
func (f *frame) node(name string) *node {
	if n, known := f.nodes[name]; known {
		return n
	}
	f.budget.addResource()
	n := &node{frame: f, name: name, path: f.path(name)}
	f.nodes[name] = n // Entered first, to end a cycle that Heat will refuse.
	n.old, n.new = f.old.define(name), f.new.define(name)
	n.own = engine.Step{Name: n.path, Type: n.now().Type, Resolved: n.old.kind()}
	if n.new != nil {
		n.own.Type, n.own.Resolved = n.new.written, n.new.resolved
	}
	n.decide()
	f.budget.spend(len(n.path) + len(n.own.Type) + len(n.own.Because))
	return n
}

func (n *node) now() Resource { return n.frame.facts.Resources[n.path] }

func (n *node) exists() bool {
	return n.now().Status != "" && !strings.HasPrefix(n.now().Status, "INIT_")
}

func (n *node) hasChildren() bool { return len(n.frame.facts.names[n.path+"/"]) > 0 }

func (n *node) previewed() string { return n.frame.facts.Preview[n.path] }

func (n *node) set(action string, certain bool, because string) {
	n.own.Action, n.own.Certain, n.own.Because = action, certain, because
}

func (n *node) decide() {
	var within []engine.Step
	switch switchedOn, known := n.willExist(); {
	case !n.exists() && (switchedOn || !known):
		n.set(engine.Add, known, n.whyComesOrGoes("new"))
		within = n.within(engine.Add)
	case !n.exists():
	case !switchedOn || !known:
		n.set(engine.Delete, known, n.whyComesOrGoes("no longer defined"))
		within = n.within(engine.Delete)
	case n.old != nil && n.changesType():
		n.set(engine.Replace, true, "its type was "+n.old.resolved)
		within = append(n.within(engine.Delete), n.within(engine.Add)...)
	case n.isNested() || n.hasChildren():
		within = n.decideNested()
	default:
		n.decidePlain()
	}
	if n.own.Action != "" {
		n.steps = []engine.Step{n.own}
	}
	n.steps = append(n.steps, within...)
}

func (n *node) willExist() (exists, known bool) {
	switch {
	case n.frame.doubt != "":
		return true, false
	case n.new == nil:
		return false, true
	case n.new.enabled == any(true):
		return true, true
	case n.old != nil && value.Equal(n.old.enabled, n.new.enabled):
		return n.exists(), true
	case n.frame.owner == nil && len(n.frame.facts.Preview) > 0: // The condition is Heat's to decide, and it has.
		return n.previewed() != "" && n.previewed() != engine.Delete, true
	default:
		return true, false
	}
}

func (n *node) whyComesOrGoes(plainly string) string {
	f := n.frame
	raw := section(f.new.template, "resources").Map(n.name)
	switch {
	case f.doubt != "":
		return f.doubt
	case f.owner != nil && f.owner.own.Action != "":
		return "with " + f.owner.path
	case f.owner != nil && !f.owner.isTemplate(f.new, f.owner.new):
		return cmp.Or(f.owner.why(sizeProperties), "the group's size")
	case n.now().Status != "" && !n.exists():
		return "not yet created"
	case part(raw, "condition") != nil && section(f.old.template, "resources").Has(n.name):
		return cmp.Or(strings.Join(f.conditionCauses(part(raw, "condition")), ", "), "its condition")
	default:
		return plainly
	}
}

// changesType is false from one template to another, since Heat then updates the nested stack.
func (n *node) changesType() bool {
	wasTemplate, isTemplate := n.isTemplate(n.frame.old, n.old), n.isTemplate(n.frame.new, n.new)
	if wasTemplate || isTemplate {
		return wasTemplate != isTemplate
	}
	return n.old.resolved != n.new.resolved
}

// output finds the nested template's output that an attribute, or get_resource, stands for.
func (n *node) output(attribute []any) (name string, rest []any, found bool) {
	if n.child == nil || !n.isTemplate(n.frame.new, n.new) || n.own.Action != "" && n.own.Action != engine.Update {
		return "", nil, false
	}
	if attribute == nil {
		attribute = []any{"OS::stack_id"}
	}
	if len(attribute) == 0 {
		return "", nil, false
	}
	name = text(attribute[0])
	return name, attribute[1:], section(n.child.old.template, "outputs").Has(name) || section(n.child.new.template, "outputs").Has(name)
}

// alters tells whether the resource's id, or its attributes, will differ or may.
func (n *node) alters(attributes bool) (changed, doubtful bool) {
	switch action := n.own.Action; {
	case attributes && n.old.kind() == typeNone && n.new.kind() == typeNone:
		return false, false
	case attributes && n.old.kind() == typeValue && n.new.kind() == typeValue && action != engine.Add && action != engine.Delete:
		differs := !value.Equal(n.old.properties, n.new.properties) && action != ""
		return differs, differs && (!n.own.Certain || !isConcrete(n.new.properties))
	case action != "" && action != engine.Update:
		return true, attributes || !n.own.Certain
	case attributes && (action == engine.Update || n.child != nil && n.child.outputsDiffer()):
		return true, true
	default:
		return false, false
	}
}
