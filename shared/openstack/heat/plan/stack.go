package plan

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// stackNode is the top stack or a nested one, before and after the update.
type stackNode struct {
	facts  *indexedFacts
	budget *budget
	// parent is the resource that the stack is nested in, or nil.
	parent    *resourceNode
	old, new  *side
	resources map[string]*resourceNode
	// whyMembersUnknown is set for a group when it is not known which members will remain.
	whyMembersUnknown string
	// cachedOutputsDiffer is nil until outputsDiffer is first called.
	cachedOutputsDiffer *bool
}

func (st *stackNode) path(name string) string {
	if st.parent == nil {
		return name
	}
	return st.parent.path + "/" + name
}

// existing lists the names of the resources that the stack has now.
func (st *stackNode) existing() []string { return st.facts.names[st.path("")] }

func (st *stackNode) steps() []engine.Step {
	names := value.MapOf()
	for _, name := range slices.Concat(section(st.new.template, "resources").Keys(), st.existing()) {
		names.Set(name, nil)
	}
	var steps []engine.Step
	for _, name := range names.Keys() {
		steps = append(steps, st.resource(name).steps...)
	}
	return steps
}

// matchingSide returns this stack's new side for another stack's new side, and its old for an old.
func (st *stackNode) matchingSide(other *side) *side {
	if other == other.stack.new {
		return st.new
	}
	return st.old
}

// facade returns what resource_facade can read: the parent resource's metadata and policies.
func (st *stackNode) facade(s *side) any {
	if st.parent == nil {
		return nil
	}
	d := st.parent.old
	if s == st.new {
		d = st.parent.new
	}
	if d == nil {
		return nil
	}
	return d.otherFields
}
