package plan

import (
	"slices"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// interrupted lists what shares the downtime of a step, as a server and a volume share that of their attachment.
// Each type is also listed without a name, for the objects that are not in the stack.
func (n *resourceNode) interrupted() (others []engine.Subject) {
	if n.old == nil && n.takesOver() { // Its present user is not known.
		return []engine.Subject{{Name: engine.Any, Types: n.new.Rule.Interrupts}}
	} else if n.old == nil || n.old.rule() == nil {
		return nil
	}
	if n.old.is(typeServer) && n.isDestroyed() == no && n.changes.of("networks") == no { // Its ports and volumes stay attached.
		return nil
	}
	for _, kind := range n.old.Rule.Interrupts {
		others = append(others, engine.Subject{Types: []string{kind}})
	}
	if others == nil {
		return nil
	}
	near := n.neighbours()
	for _, neighbour := range near {
		if neighbour.old.rule() != nil && neighbour.old.Rule.Connects {
			near = slices.Concat(near, neighbour.neighbours())
		}
	}
	for _, other := range near {
		if other.old.is(n.old.Rule.Interrupts...) {
			written, types := other.types()
			others = append(others, engine.Subject{Name: other.path, Types: append(types, written)})
		}
	}
	return others
}

// takesOver tells whether a new resource may take an object that is in use, as an association does with a floating IP.
func (n *resourceNode) takesOver() bool {
	if n.new == nil || n.new.rule() == nil || n.new.Rule.TakesOver == "" {
		return false
	}
	id := n.wanted(n.new.Rule.TakesOver)
	if pending, isPending := id.(*unknown); isPending {
		return !pending.IsNew
	}
	holders := n.byID()[text(id)]
	return holders == nil || holders[0].serves()
}

// neighbours lists the resources that have this one's id in their properties, or whose id it has in its own.
func (n *resourceNode) neighbours() []*resourceNode {
	if n.links == nil {
		n.links = map[*resourceNode][]*resourceNode{}
		all := n.byID()
		for _, from := range n.existing {
			expression.Walk(from.old.properties, func(part any) {
				for _, to := range all[text(part)] {
					n.links[from], n.links[to] = append(n.links[from], to), append(n.links[to], from)
				}
			})
		}
	}
	return n.links[n]
}
