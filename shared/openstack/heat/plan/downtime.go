package plan

import (
	"slices"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// interrupted lists what shares the downtime of a step, as a server and a volume share that of their attachment.
// Each type is also listed without a name, for the objects that are not in the stack.
func (n *resourceNode) interrupted() (others []engine.Subject) {
	switch {
	case n.old == nil || n.old.nests():
		return nil
	case n.old.rule() == nil:
		return n.interruptedByUnchecked()
	case n.old.is(typeServer) && n.isDestroyed() == no && n.changes.of("networks") == no: // Its ports and volumes stay attached.
		return nil
	case n.old.Rule.Interrupts == nil:
		return nil
	}
	for _, kind := range n.old.Rule.Interrupts {
		others = append(others, engine.Subject{Types: []string{kind}})
	}
	if slices.ContainsFunc(n.old.Rule.Ends, n.leadsOutOfSight) {
		others = append(others, engine.Subject{Name: engine.Any, Types: n.old.Rule.Interrupts})
	}
	for _, other := range n.connected() {
		if other.old.is(n.old.Rule.Interrupts...) {
			others = append(others, other.subject())
		}
	}
	return others
}

// interruptedByUnchecked is for a type without a rule, which may interrupt whatever it is joined to.
func (n *resourceNode) interruptedByUnchecked() (others []engine.Subject) {
	if n.old.Rewires() || !expression.IsKnown(n.old.properties) || n.stack.current.MayLag {
		return []engine.Subject{anything}
	}
	for _, other := range n.connected() {
		others = append(others, other.subject())
	}
	return others
}

var anything = engine.Subject{Name: engine.Any, Types: []string{engine.Any}}

func (n *resourceNode) subject() engine.Subject {
	written, types := n.types()
	return engine.Subject{Name: n.path, Types: append(types, written)}
}

// leadsOutOfSight tells whether a property may lead to a resource of the stack without naming it. A port that is
// no resource may be one that Heat made for a server.
func (n *resourceNode) leadsOutOfSight(property string) bool {
	id := n.applied(property)
	return !expression.IsKnown(id) || property == "port_id" && text(id) != "" && n.byID()[text(id)] == nil
}

// displaced lists what loses its service because this resource gets it, as when an association takes a floating IP.
func (n *resourceNode) displaced() (others []engine.Subject, why string) {
	switch {
	case n.new == nil || n.stays == no || n.new.nests():
	case n.new.Rewires():
		return []engine.Subject{anything}, "its type reroutes traffic " + unknownNote("whose")
	case !n.new.isShipped:
		expression.Walk(n.new.properties, func(part any) {
			for _, named := range n.byID()[text(part)] {
				others = append(others, named.subject())
			}
		})
		return others, "it names another resource " + unknownNote("what "+n.new.Name+" does to that")
	case n.takesOver(): // The present user is not known.
		return []engine.Subject{{Name: engine.Any, Types: []string{typeServer, typePort, "OS::Neutron::FloatingIP"}}}, "its floating IP may be in use"
	}
	return nil, ""
}

// takesOver tells whether the resource may get an object that another is using.
func (n *resourceNode) takesOver() bool {
	if n.new.rule() == nil || n.new.Rule.TakesOver == nil {
		return false
	}
	path := n.new.Rule.TakesOver
	if n.current != nil && n.isCreated() == no && n.changes.of(path[0]) == no {
		return false
	}
	wanted := n.valuesAt(n.wanted(path[0]), path[1:])
	var held []any
	if n.old != nil && n.old.Name == n.new.Name && wanted != nil {
		held = n.valuesAt(n.applied(path[0]), path[1:])
	}
	return slices.ContainsFunc(wanted, func(id any) bool {
		if pending, isPending := id.(*unknown); isPending {
			return !pending.IsNew
		}
		holders := n.byID()[text(id)]
		return !slices.Contains(held, any(text(id))) && (holders == nil || holders[0].serves())
	})
}

// valuesAt lists a property's value or, if a field is given, that field of each of its items.
func (p *planner) valuesAt(property any, field []string) (values []any) {
	for _, item := range expression.AsList(property) {
		if len(field) > 0 {
			item = p.field(item, field[0])
		}
		if item != nil && item != "" {
			values = append(values, item)
		}
	}
	return values
}

// connected lists the resource's neighbours, and theirs where they only connect two resources.
func (n *resourceNode) connected() []*resourceNode {
	near := n.neighbours()
	for _, neighbour := range near {
		if neighbour.old.rule() != nil && neighbour.old.Rule.Connects {
			near = slices.Concat(near, neighbour.neighbours())
		}
	}
	return near
}

// neighbours lists the resources that have this one's id in their properties, or whose id it has in its own.
func (n *resourceNode) neighbours() []*resourceNode {
	if n.links == nil {
		n.links = map[*resourceNode][]*resourceNode{}
		all := n.byID()
		for _, from := range slices.Clone(n.existing) {
			named := []any{from.old.properties}
			if rule := from.old.rule(); rule != nil {
				for _, end := range rule.Ends {
					named = append(named, from.applied(end))
				}
			}
			expression.Walk(named, func(part any) {
				for _, to := range all[text(part)] {
					n.links[from], n.links[to] = append(n.links[from], to), append(n.links[to], from)
				}
			})
		}
	}
	return n.links[n]
}
