package plan

import (
	"slices"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

const (
	typeServer        = "OS::Nova::Server"
	typeVolume        = "OS::Cinder::Volume"
	typeNetwork       = "OS::Neutron::Net"
	typeSubnet        = "OS::Neutron::Subnet"
	typePort          = "OS::Neutron::Port"
	typeSecurityGroup = "OS::Neutron::SecurityGroup"
	typeRule          = "OS::Neutron::SecurityGroupRule"
	typeValue         = "OS::Heat::Value"
	typeRemote        = "OS::Heat::Stack"
)

// kind is what a type's name means.
type kind struct {
	// names has the type as written, and then each name that it is mapped to.
	names []string
	// Type is nil for a template, which is the last of the names.
	*schema.Type
	// isShipped is false for a type that is neither a template nor in the table. isFound is false if the
	// cloud does not know it either.
	isShipped, isFound bool
}

func (k kind) isTemplate() bool { return k.Type == nil }

func (k kind) is(names ...string) bool { return k.Type != nil && slices.Contains(names, k.Name) }

func (k kind) lastName() string { return k.names[len(k.names)-1] }

// rule is nil for a template, and for a type that was not checked.
func (k kind) rule() *schema.Rule {
	if k.isTemplate() {
		return nil
	}
	return k.Rule
}

// resolve follows a type through the stack's registry, and then through the cloud's.
func (s *side) resolve(resource, written string) kind {
	cost := expression.MappingCost + expression.ReadingCost*s.registry.Size()
	s.Spend(cost)
	names, isFound := s.registry.Resolve(resource, written, func(name string) bool {
		s.Spend(cost)
		return s.stack.shippedType(name) != nil || s.stack.Cloud.Type(name) != nil
	})
	name := names[len(names)-1]
	switch {
	case !isFound:
		return kind{names: names, Type: schema.Unshipped(name)}
	case template.IsTemplateName(name):
		return kind{names: names, isShipped: true, isFound: true}
	case s.stack.shippedType(name) != nil:
		return kind{names: names, Type: s.stack.shippedType(name), isShipped: true, isFound: true}
	}
	fromCloud := s.stack.Cloud.Type(name)
	return kind{names: append(names, fromCloud.Name), Type: fromCloud, isShipped: fromCloud.Name != name, isFound: true}
}

func (p *planner) shippedType(name string) *schema.Type {
	if _, isRead := p.shipped[name]; !isRead {
		p.shipped[name] = schema.Shipped(name)
	}
	return p.shipped[name]
}
