package plan

import (
	"strings"

	"tenon/shared/engine"
)

const (
	typeNone  = "OS::Heat::None"
	typeValue = "OS::Heat::Value"
)

// resourceNode is one resource, before and after the update.
type resourceNode struct {
	stack      *stackNode
	name, path string
	// old is nil if the stored inputs do not define it, and new if the wanted ones do not.
	old, new *definition
	// child is the resource's nested stack, if Tenon knows the template of that stack.
	child *stackNode
	// step is the resource's own step. It has no action if the resource is untouched.
	step engine.Step
	// steps holds step, if that has an action, and the steps of the nested resources.
	steps []engine.Step
}

// resource decides a resource's steps on first use, so a resource is always decided before those that
// refer to it.
func (st *stackNode) resource(name string) *resourceNode {
	if n, known := st.resources[name]; known {
		return n
	}
	st.budget.addResource()
	n := &resourceNode{stack: st, name: name, path: st.path(name)}
	st.resources[name] = n // Stored before it is decided, so that a cycle of references ends.
	n.old, n.new = st.old.define(name), st.new.define(name)
	n.step = engine.Step{Name: n.path, Type: n.current().Type, Resolved: n.old.typeName()}
	if n.new != nil {
		n.step.Type, n.step.Resolved = n.new.writtenType, n.new.resolvedType
	}
	n.decide()
	st.budget.spend(len(n.path) + len(n.step.Type) + len(n.step.Because))
	return n
}

func (n *resourceNode) current() Resource { return n.stack.facts.Resources[n.path] }

func (n *resourceNode) exists() bool {
	return n.current().Status != "" && !strings.HasPrefix(n.current().Status, "INIT_")
}

func (n *resourceNode) hasChildren() bool { return len(n.stack.facts.names[n.path+"/"]) > 0 }

func (n *resourceNode) previewAction() string { return n.stack.facts.Preview[n.path] }

func (n *resourceNode) setStep(action string, certain bool, because string) {
	n.step.Action, n.step.Certain, n.step.Because = action, certain, because
}
