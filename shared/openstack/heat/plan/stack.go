package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// stackNode is the top stack or a nested one, before and after the update.
type stackNode struct {
	*planner
	// holder is the resource that the stack is nested in, or nil.
	holder *resourceNode
	// current is empty for a stack that the update creates.
	current  Stack
	old, new side
	nodes    map[string]*resourceNode
	// remains tells whether the stack exists after the update. If it does not, isRetained tells whether
	// its resources stay in the cloud.
	remains, isRetained truth
	// members is set for a group.
	members *membership
	// whyOpaque is set if Tenon cannot tell what the update makes of the stack.
	whyOpaque      string
	differingCalls map[string]bool
}

func (p *planner) newStack(holder *resourceNode, current *Stack) *stackNode {
	p.Spend(4 * expression.MappingCost)
	st := &stackNode{planner: p, holder: holder, nodes: map[string]*resourceNode{}, remains: yes, differingCalls: map[string]bool{}}
	if current != nil {
		st.current = *current
	}
	if holder != nil && holder.stack.current.MayLag {
		st.current.MayLag = true
	}
	return st
}

func (st *stackNode) path(name string) string {
	if st.holder == nil {
		return name
	}
	return st.holder.path + "/" + name
}

// existingNames lists the resources that the stack has now, with numbers in their order.
func (st *stackNode) existingNames() []string {
	return slices.SortedFunc(maps.Keys(st.current.Resources), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
}

func (st *stackNode) isNewName(name string) bool { return st.current.Resources[name] == nil }

// names lists the resources of the new template, and then the others that exist.
func (st *stackNode) names() []string {
	defined := st.new.resources()
	return slices.Concat(defined.Keys(), slices.DeleteFunc(st.existingNames(), defined.Has))
}

func (st *stackNode) decide() {
	for _, name := range st.names() {
		st.decided(name)
	}
}

func (st *stackNode) steps() (steps []engine.Step) {
	for _, name := range st.names() {
		steps = append(steps, st.nodes[name].steps()...)
	}
	if st.whyOpaque != "" {
		steps = append(steps, st.opaqueStep())
	} else if st.members != nil && st.members.mayHaveOthers {
		steps = append(steps, engine.Step{Name: st.path(engine.Any), Type: engine.Any, Possible: engine.None | engine.Add, Because: st.members.why})
	}
	return steps
}
