package plan

import (
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/registry"
	"tenon/shared/openstack/heat/template"
)

// side is one stack under the stored inputs, or under the wanted ones. Its Template is nil if the
// stack does not exist on this side, or if Tenon does not know it.
type side struct {
	expression.Scope
	stack    *stackNode
	inputs   *template.Inputs
	registry registry.Registry
	// nestedAttributes remembers what was read from nested stacks, which may have many members.
	nestedAttributes map[string]any
}

// setSide makes a side from the inputs of a stack that has its own, as the top stack does.
func (st *stackNode) setSide(s *side, inputs *template.Inputs) {
	*s = side{stack: st, inputs: inputs, registry: registry.New(inputs.Environment.Map(template.Registry))}
	s.Scope = expression.Scope{
		Budget: st.Budget, Stack: s, Template: inputs.Top.Template,
		Given:    st.withHiddenUnknown(inputs, template.Parameters),
		Defaults: st.withHiddenUnknown(inputs, template.ParameterDefaults),
	}
}

// setNestedSide makes a side that shares the files and the environment of the stack that holds it.
func (st *stackNode) setNestedSide(s, outer *side, holder *definition) {
	st.Spend(expression.ValueCost * outer.registry.Size())
	var names []string
	if holder != nil {
		names = holder.names
	}
	*s = side{stack: st, inputs: outer.inputs, registry: outer.registry.ForNestedStack(st.holder.name, names)}
	s.Scope = expression.Scope{Budget: st.Budget, Stack: s, Defaults: outer.Defaults}
}

// withHiddenUnknown replaces the values that Heat masks. Stars mean a value that the update keeps.
func (st *stackNode) withHiddenUnknown(inputs *template.Inputs, section string) *value.Map {
	known := inputs.Environment.Map(section).Clone()
	for name, v := range known.All() {
		if presumed, isPresumed := v.(template.Presumed); isPresumed || is[template.Unseen](v) {
			old := st.newUnknown("the old value of the hidden parameter " + name)
			if isPresumed { // That counts only for a resource whose events no longer show what it was given.
				old.Read = func() any { return presumed.Value }
			}
			known.Set(name, old)
		} else if v == mask.Stars {
			known.Set(name, &unknown{Key: "hidden " + section + " " + st.path(name), Why: "the hidden parameter " + name})
		}
	}
	return known
}

func (s *side) isNew() bool { return s == &s.stack.new }

// within returns the same side of another stack.
func (s *side) within(st *stackNode) *side {
	if s.isNew() {
		return &st.new
	}
	return &st.old
}

func (s *side) resources() *value.Map { return expression.Section(s.Template, "resources") }

// File is get_file.
func (s *side) File(name string) (string, bool) {
	file, found := s.inputs.Files[name]
	content := file.Content()
	s.Spend(len(content) - len(file.Text)) // Only a template costs memory, as it is encoded anew.
	return content, found
}

// Pseudo returns a parameter that Heat sets.
func (s *side) Pseudo(name string) any {
	switch current := s.stack.current; {
	case name == "OS::project_id":
		return s.stack.Cloud.ProjectID()
	case name == "OS::stack_id" && current.ID != "":
		return current.ID
	case (name == "OS::stack_name" || name == "AWS::StackName") && current.ID != "":
		return current.Name
	default:
		return &unknown{Key: "pseudo " + s.stack.path(name), Why: "parameter " + name, IsText: true}
	}
}

// Facade returns what resource_facade can read.
func (s *side) Facade() any {
	if holder := s.stack.holder; holder != nil && holder.on(s) != nil {
		return holder.on(s).fields
	}
	return nil
}
