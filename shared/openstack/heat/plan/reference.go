package plan

import (
	"cmp"
	"strconv"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

const stackIDOutput = "OS::stack_id"

// referTo returns a resource as far as this side needs it decided. It is nil if the side has no such
// resource, or in a cycle of references.
func (s *side) referTo(name string) *resourceNode {
	s.Spend(expression.MappingCost)
	if !s.isNew() {
		if n := s.stack.node(name); n.old != nil {
			return n
		}
	} else if n := s.stack.decided(name); n.isDecided && n.new != nil && n.stays != no {
		return n
	}
	return nil
}

// missing stands for what is read from a resource that is not there.
func (s *side) missing(name string) *unknown {
	if s.stack.whyOpaque != "" || s.stack.current.MayLag {
		return s.stack.newUnknown("resource " + s.stack.path(name))
	}
	return &unknown{Key: "missing " + s.stack.path(name), Why: "resource " + s.stack.path(name)}
}

// Reference is get_resource.
func (s *side) Reference(name string) any {
	n := s.referTo(name)
	switch {
	case n == nil:
		return s.missing(name)
	case s.isNew() && n.new.fields.Has("external_id"):
		return n.new.fields.Get("external_id")
	case s.isNew() && n.isCreated() != no:
		return n.newID()
	}
	d := n.on(s)
	if inner := n.innerSide(s); d.isTemplate() && inner != nil && expression.Section(inner.Template, "outputs").Has(stackIDOutput) {
		return n.fromNestedStack(s, func(inner *side) any { return inner.Output(stackIDOutput) })
	}
	rule := d.rule()
	switch {
	case d.isTemplate():
		return n.fromNestedStack(s, func(*side) any { return n.stackAddress() })
	case s.isNew() && n.updates.truth != no && (rule == nil || rule.ID == schema.DerivedID):
		return n.pendingID(false)
	case rule != nil && rule.ID == schema.ValueAsID:
		id := n.currentAttribute("value")
		id.IsText = true
		return id
	case !d.Overridden("get_reference_id") || rule != nil && rule.ID != schema.DerivedID:
		return cmp.Or(n.current.PhysicalID, n.name)
	default:
		return &unknown{Key: "id " + n.path, Why: "the id of " + n.path, IsText: true}
	}
}

// stackAddress is the id of a template that has no output OS::stack_id.
func (n *resourceNode) stackAddress() string {
	return "arn:openstack:heat::" + n.Cloud.ProjectID() + ":stacks/" + n.child.current.Name + "/" + n.child.current.ID
}

// newID is the id of a resource that the update creates, or may.
func (n *resourceNode) newID() any {
	isSure := n.isCreated() == yes
	rule := n.new.rule()
	switch {
	case n.new.isTemplate() && isSure && n.successor.new.Template != nil:
		if expression.Section(n.successor.new.Template, "outputs").Has(stackIDOutput) {
			return n.successor.new.Output(stackIDOutput)
		}
		return n.pendingID(true)
	case rule == nil:
		return n.pendingID(false)
	case rule.ID == schema.NameAsID && (isSure || n.changes.of("name") == no):
		return n.new.typed(n.planner, "name")
	case rule.ID == schema.ValueAsID: // A short random string may come out the same.
		length, _ := strconv.Atoi(text(n.wanted("length")))
		return n.pendingID(isSure && length >= 8 && n.wanted("character_sequences") == nil)
	default:
		return n.pendingID(isSure && rule.ID == schema.GeneratedID)
	}
}

func (n *resourceNode) pendingID(isNew bool) *unknown {
	id := &unknown{Key: "new id " + n.path, Why: n.whatIsUnknown(), IsText: true, IsNew: isNew}
	n.origins[id] = n
	return id
}
