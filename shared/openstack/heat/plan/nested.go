package plan

import (
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// nests tells whether a resource of this kind holds a stack.
func (k kind) nests() bool {
	return k.isTemplate() || k.is(typeRemote) || k.Nests
}

// nested returns the stack that the resource holds now, with its old side, or nil if it holds none.
func (n *resourceNode) nested() *stackNode {
	switch {
	case n.child != nil || n.current == nil || n.old == nil:
	case n.old.is(typeRemote):
		n.child = n.readRemote()
	case n.current.Nested != nil:
		n.child = n.newStack(n, n.current.Nested)
		n.child.setNestedSide(&n.child.old, &n.stack.old, n.old)
		n.child.setNestedSide(&n.child.new, &n.stack.new, nil)
		if n.old.isScalingGroup() {
			// Its members keep the definitions that they were made with, until a rolling update.
			n.child.old.Template = n.Cloud.Template(n.current.Nested)
		} else {
			n.defineStack(&n.child.old, n.old, &membership{sure: n.child.existingNames()})
		}
	case n.old.nests() && n.current.PhysicalID != "" && !n.stack.current.MayLag:
		n.child = n.newStack(n, nil)
		n.child.setNestedSide(&n.child.old, &n.stack.old, nil)
		n.child.setNestedSide(&n.child.new, &n.stack.new, nil)
		n.child.whyOpaque = unknownNote("the stack of " + n.path + ", which Heat does not list")
	}
	return n.child
}

// decideChild decides about what is in a resource that exists.
func (n *resourceNode) decideChild() {
	child := n.nested()
	if child == nil {
		return
	}
	child.remains, child.isRetained = n.isKept(), n.isRetained()
	if child.remains != no {
		n.setNewSide(child)
	}
	child.decide()
}

// newSuccessor decides about what is in a resource that the update creates, and returns nil if it holds no stack.
func (n *resourceNode) newSuccessor(isCreated truth) *stackNode {
	if !n.new.nests() {
		return nil
	}
	successor := n.newStack(n, nil)
	successor.remains = isCreated
	successor.setNestedSide(&successor.old, &n.stack.old, nil)
	n.setNewSide(successor)
	if successor.whyOpaque != "" { // Nothing can be lost in a new stack.
		successor.members, successor.whyOpaque = &membership{mayHaveOthers: true, why: successor.whyOpaque}, ""
	}
	successor.decide()
	return successor
}

func (n *resourceNode) setNewSide(st *stackNode) {
	st.setNestedSide(&st.new, &n.stack.new, n.new)
	if st.whyOpaque != "" {
		return
	}
	if n.new != nil && n.new.isGroup() {
		st.members = n.membership(st)
	}
	if n.new != nil {
		n.defineStack(&st.new, n.new, st.members)
	}
	if st.new.Template == nil {
		st.whyOpaque = unknownNote("the template of " + n.path)
	}
}

// defineStack gives one side of a nested stack its template and parameters, if Tenon can know them.
func (n *resourceNode) defineStack(s *side, d *definition, members *membership) {
	switch {
	case strings.Count(n.path, "/") > template.MaxNesting:
	case d.isTemplate():
		s.Template = s.inputs.Files[d.lastName()].Template
		s.Pass(d.properties)
	case d.is(typeRemote):
		// Unlike other nested stacks, it gets the whole registry.
		s.registry = s.within(n.stack).registry
		written, _ := n.Read(d.typed(n.planner, "template")).(string)
		s.Spend(expression.ReadingCost * len(written))
		if parsed, err := value.ParseMap([]byte(written)); err == nil && parsed.Len() > 0 {
			s.Template, s.Given = parsed, d.typed(n.planner, "parameters")
		}
	case d.isGroup():
		n.defineGroup(s, d, members)
	}
}

// readRemote reads the stack of an OS::Heat::Stack, which anyone may have updated on its own.
func (n *resourceNode) readRemote() *stackNode {
	current, stored := n.Cloud.Remote(n.current)
	remote := n.newStack(n, current)
	remote.setSide(&remote.old, &stored)
	remote.setNestedSide(&remote.new, &n.stack.new, nil)
	if current == nil {
		remote.whyOpaque = unknownNote("the stack of " + n.path + ", which is not in this Heat")
	}
	return remote
}

// judgeRemote replaces a remote stack that moves to another region.
func (n *resourceNode) judgeRemote() {
	if n.new.is(typeRemote) && n.changes.of("context") != no {
		region := func(context any) any { return n.field(context, "region_name") }
		moves := expression.Differs(region(n.applied("context")), region(n.wanted("context")))
		n.replaces.raise(moves, n.explainProperty("context"))
		n.sideSteps = append(n.sideSteps, engine.Anything(n.path+"/", "property context "+unknownNote("which stack that leads to")))
	}
}

// opaqueStep is the step for the resources of a stack that Tenon cannot see into.
func (st *stackNode) opaqueStep() engine.Step {
	step := engine.Anything(st.path(""), st.whyOpaque)
	if st.remains == no && st.isRetained == yes {
		step.Possible, step.Disrupts = engine.Retain, false
	} else if st.remains == no {
		step.Possible = engine.None | engine.Delete
	}
	return step
}
