package plan

import (
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// Stack is a stack as it is now.
type Stack struct {
	heatapi.Ref
	Resources map[string]*Resource
	// MayLag says that its resources may not be as the top stack's stored inputs define them. That is so
	// after an action that failed, and for a nested stack that was updated on its own.
	MayLag bool
}

// WithMissing returns a copy in which some resources are missing, and marked as unhealthy.
func (s *Stack) WithMissing(missing []heatapi.Resource) *Stack { return s.marking(missing, true) }

// WithChosen returns a copy in which some resources are marked as unhealthy, because the user wants them replaced.
func (s *Stack) WithChosen(chosen []heatapi.Resource) *Stack { return s.marking(chosen, false) }

func (s *Stack) marking(unhealthy []heatapi.Resource, areMissing bool) *Stack {
	if s == nil || unhealthy == nil {
		return s
	}
	marked := &Stack{Ref: s.Ref, Resources: map[string]*Resource{}, MayLag: s.MayLag}
	for name, r := range s.Resources {
		marked.Resources[name] = new(*r)
		marked.Resources[name].Nested = r.Nested.marking(unhealthy, areMissing)
	}
	for _, r := range unhealthy {
		if own := marked.Resources[r.Name]; own != nil && r.StackID == s.ID {
			own.Status, own.IsMissing, own.IsChosen = "CHECK_FAILED", areMissing, !areMissing
		}
	}
	return marked
}

// Resource is a resource as it is now.
type Resource struct {
	heatapi.Resource
	// Nested is nil unless the resource has a nested stack.
	Nested *Stack
	// IsMissing says that its service is known not to have it.
	IsMissing bool
	// IsChosen says that the task marks it, because the user wants it replaced.
	IsChosen bool
}

// Cloud gives the evidence that a plan needs besides the inputs. A plan asks only when the inputs
// leave it in doubt. An answer of nil or false means that the cloud has no such evidence.
type Cloud interface {
	ProjectID() string
	// Type returns a type with the cloud's own schema. For an alias, it is the type that the alias means.
	Type(name string) *schema.Type
	// Applied returns the properties that Heat last gave a resource, with their functions resolved.
	Applied(*Resource) *value.Map
	// OlderCopies gives the types of the resources of the same name that a failed update left behind.
	OlderCopies(*Resource) []string
	Attribute(r *Resource, name string) any
	Status(*Stack) string
	Template(*Stack) *value.Map
	// Remote reads the stack of an OS::Heat::Stack.
	Remote(*Resource) (*Stack, template.Inputs)
	// ID resolves the name of a flavor, an image, a network and so on.
	ID(kind, name string) (string, bool)
	ConfigInputs(id string) ([]*value.Map, bool)
	SecurityGroupRules(id string) ([]*value.Map, bool)
}
