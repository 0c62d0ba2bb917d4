package plan

import (
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// resourceNode is one resource, before and after the update.
type resourceNode struct {
	*planner
	stack      *stackNode
	name, path string
	// current and old are nil if the resource does not exist. new is nil if the update leaves it out.
	current  *Resource
	old, new *definition

	isVisited, isDecided bool
	// olderCopies holds the resources of this name that a failed update left behind.
	olderCopies []kind
	// stays tells whether the stack has the resource after the update. If it does, verdict says what
	// the update does to it.
	stays truth
	verdict
	// changes is nil unless the properties were compared.
	changes *changes
	// child is the nested stack that the resource has now, and successor is one that the update creates.
	child, successor *stackNode
	// lostOnTheSide tells whether another resource's step deletes this one, and whyLost says which.
	lostOnTheSide truth
	whyLost       string
	// sideSteps is for what the resource takes with it that is not a resource of the stack.
	sideSteps []engine.Step
}

// node returns a resource with its old definition, and does not decide about it.
func (st *stackNode) node(name string) *resourceNode {
	if n, known := st.nodes[name]; known {
		return n
	}
	st.AddResource()
	n := &resourceNode{planner: st.planner, stack: st, name: name, path: st.path(name)}
	st.Spend(len(n.path))
	st.nodes[name] = n // It is stored first, so that a cycle of references ends.
	st.all = append(st.all, n)
	if current := st.current.Resources[name]; current != nil && !current.WasNeverMade() {
		n.current = current
		n.old = st.old.defineExisting(current)
		st.existing = append(st.existing, n)
	}
	return n
}

// decided returns a resource once it is decided, so a resource is always decided before those that
// refer to it. Only in a cycle of references is it returned earlier.
func (st *stackNode) decided(name string) *resourceNode {
	n := st.node(name)
	if !n.isVisited {
		n.isVisited = true
		n.decide()
		n.isDecided = true
	}
	return n
}

func (n *resourceNode) decide() {
	n.new = n.stack.new.define(n.name)
	n.findOlderCopies()
	n.stays = min(n.stack.remains, n.isWanted())
	if n.current != nil && n.stays != no {
		n.judge()
	}
	if n.current != nil {
		n.decideChild()
	}
	if created := n.isCreated(); created != no && n.new != nil {
		n.successor = n.newSuccessor(created)
	}
}

func (n *resourceNode) isWanted() truth {
	switch {
	case n.stack.whyOpaque != "":
		return maybe
	case n.new == nil:
		return no
	case n.new.enabled == true:
		return yes
	}
	// Only Heat can decide the condition. It does so as before, or its preview has.
	before := n.stack.old.define(n.name)
	if before != nil && !n.stack.current.MayLag && expression.Differs(before.enabled, n.new.enabled) == no && expression.DriftOf(before.enabled) == expression.Fixed {
		return expression.TruthOf(n.stack.current.Resources[n.name] != nil)
	}
	if n.stack.holder == nil && n.Preview.verdicts != nil {
		return expression.TruthOf(n.previewed()&^engine.Delete != 0)
	}
	return maybe
}

// on returns the resource's definition on the same side as s.
func (n *resourceNode) on(s *side) *definition {
	if s.isNew() {
		return n.new
	}
	return n.old
}

// isCreated tells whether Heat makes a resource under this name, as a new one or as a replacement.
func (n *resourceNode) isCreated() truth {
	if n.current == nil {
		return n.stays
	}
	return min(n.stays, n.replaces.truth)
}

// isKept tells whether the resource that exists now is still in the stack after the update.
func (n *resourceNode) isKept() truth { return min(n.stays, n.replaces.Not()) }

// isRetained tells whether the resource stays in the cloud if it is not kept.
func (n *resourceNode) isRetained() truth {
	own := n.old.isRetained()
	if n.stack.current.MayLag && !n.old.fields.Has("external_id") { // Heat may not have got as far as the policy.
		own = min(own, maybe)
	}
	// A rolling update may give a member its new policy in one batch, and delete it in the next.
	if n.stays == maybe && n.new != nil && n.new.isRetained() != own {
		own = maybe
	}
	return max(own, min(n.stack.isRetained, n.stack.remains.Not()))
}

func (n *resourceNode) isDestroyed() truth { return min(n.isKept().Not(), n.isRetained().Not()) }

// serves tells whether there is downtime if the resource goes.
func (n *resourceNode) serves() bool {
	if n.child != nil || n.old.isTemplate() || n.current.IsMissing { // What is in a nested stack has steps of its own.
		return false
	}
	return n.old.rule() == nil || n.old.Rule.Serves && n.isInUse()
}

// isInUse tells whether something may be using the resource. To save a request, one that goes with its whole
// stack counts as in use.
func (n *resourceNode) isInUse() bool {
	if n.current.IsMissing {
		return false
	} else if n.old.Rule.UsedIf == "" || n.stack.new.Template == nil {
		return true
	}
	user := n.Cloud.Attribute(n.current, n.old.Rule.UsedIf)
	list, isList := user.([]any)
	isReadable := user != nil || n.Cloud.Attribute(n.current, "id") != nil
	return !isReadable || text(user) != "" || isList && len(list) > 0
}
