package plan

import (
	"fmt"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// This file finds what a step deletes on the side, while Heat goes on listing it.

// byID finds the stack's resources by their physical ids.
type byID map[string][]*resourceNode

func (p *planner) byID() byID {
	for _, n := range p.existing[p.indexed:] {
		if id := n.current.PhysicalID; id != "" {
			p.index[id] = append(p.index[id], n)
		}
	}
	p.indexed = len(p.existing)
	return p.index
}

func (p *planner) addSideEffects() {
	all := p.byID()
	destroyed := slices.DeleteFunc(slices.Clone(p.existing), func(n *resourceNode) bool { return !n.isDecided || n.isDestroyed() == no })
	for _, n := range slices.Clone(p.existing) {
		if !n.isDecided || n.old.nests() {
			continue
		}
		if n.old.is(typeSecurityGroup) && n.changes != nil && n.isKept() != no && n.changes.of("rules") != no {
			n.loseRulesLeftOut(all)
		}
		if n.old.is("AWS::EC2::SecurityGroup") && (n.updates.truth != no || n.isDestroyed() != no) {
			n.loseRules(all, nil, maybe, "Heat rewrites the rules of security group "+n.path)
		}
		if n.isDestroyed() != yes {
			n.goWithOwner(all, destroyed)
		}
	}
	for _, n := range slices.Clone(p.all) {
		n.moveRouterInterfaces(all)
	}
	for _, n := range destroyed {
		for _, twin := range all[n.current.PhysicalID] { // It names the same object by external_id.
			if twin != n && twin.old.fields.Has("external_id") {
				twin.loseOnTheSide(n.isDestroyed(), "it is the same object as "+n.path)
			}
		}
		if n.old.rule() != nil {
			n.takeAlong(all)
		}
	}
}

// lose records that n's step deletes an object. If that is no resource of the stack, it gets a step within n.
func (n *resourceNode) lose(all byID, kind, id, label string, isLost truth, why string) {
	owners := slices.DeleteFunc(slices.Clone(all[id]), func(other *resourceNode) bool { return !other.old.is(kind) })
	for _, other := range owners {
		other.loseOnTheSide(isLost, why)
	}
	if len(owners) == 0 {
		n.sideSteps = append(n.sideSteps, engine.Step{Name: n.path + "/" + label, Type: kind, Possible: orNone(engine.Delete, isLost), Because: why})
	}
}

func (n *resourceNode) loseOnTheSide(isLost truth, why string) {
	if isLost > n.lostOnTheSide && n.isDestroyed() != yes {
		n.lostOnTheSide, n.whyLost = isLost, why
	}
}

// loseVolumes is for the volumes that Nova deletes with a server.
func (n *resourceNode) loseVolumes(all byID) {
	why := "it goes with server " + n.path + ", by delete_on_termination"
	isLost := func(isWantedAgain bool) truth {
		if isWantedAgain && n.stays != no { // The new server may fail to get the volume, and then the old one stays.
			return maybe
		}
		return n.isDestroyed()
	}
	// Nova knows best, since the flag can also be set there. An older Heat does not show it.
	attached := value.Only[*value.Map](expression.AsList(n.Cloud.Attribute(n.current, "os-extended-volumes:volumes_attached")))
	if len(attached) > 0 && attached[0].Has("delete_on_termination") {
		for i, volume := range attached {
			if volume.Get("delete_on_termination") == true {
				n.lose(all, typeVolume, volume.Text("id"), fmt.Sprintf("(volume %d)", i+1), isLost(all[volume.Text("id")] != nil), why)
			}
		}
		return
	}
	for _, property := range []string{"block_device_mapping", "block_device_mapping_v2"} {
		devices := n.applied(property)
		if !expression.IsKnown(devices) {
			n.lose(all, typeVolume, "", engine.Any, maybe, why+" "+unknownNote("its "+property))
			continue
		}
		for i, device := range value.Only[*value.Map](expression.AsList(devices)) {
			isLocal := device.Text("volume_id")+device.Text("snapshot_id")+device.Text("image") == ""
			if device.Get("delete_on_termination") != true || isLocal {
				continue
			}
			n.lose(all, typeVolume, device.Text("volume_id"), fmt.Sprintf("(volume %d)", i+1), isLost(device.Text("volume_id") != ""), why)
		}
	}
}

// goWithOwner is for a resource that Heat leaves alone, but that its service deletes with another, as a subnet
// goes with its network. The service may refuse instead, so that is never certain.
func (n *resourceNode) goWithOwner(all byID, destroyed []*resourceNode) {
	goWith := func(owner *resourceNode, isOwner truth) {
		n.loseOnTheSide(min(maybe, isOwner, owner.isDestroyed()), "its service deletes it with "+owner.path)
	}
	switch rule := n.old.rule(); {
	case rule != nil:
		for _, link := range rule.GoesWith {
			for _, owner := range destroyed {
				// A type without a rule may make such an object too, as a VPC makes a network.
				if owner.old.is(link.Type) || owner.old.rule() == nil && !owner.old.nests() {
					goWith(owner, expression.Differs(n.linked(link), owner.current.PhysicalID).Not())
				}
			}
		}
	case n.isKept() != yes: // It is retained, and any of its properties may name an owner.
		expression.Walk(n.old.properties, func(part any) {
			for _, owner := range all[text(part)] {
				goWith(owner, expression.TruthOf(owner != n && owner.isDecided))
			}
		})
	}
}

// takeAlong is for what a service deletes with a resource, as Neutron deletes the port of a router's interface.
func (n *resourceNode) takeAlong(all byID) {
	why := "its service deletes it with " + n.path
	switch n.old.Name {
	case typeServer:
		n.loseVolumes(all)
	case typeSecurityGroup:
		n.loseRules(all, nil, n.isDestroyed(), why)
	case typeNetwork:
		subnets, _ := n.Cloud.Attribute(n.current, "subnets").([]any)
		for _, id := range subnets {
			n.lose(all, typeSubnet, text(id), "(subnet "+text(id)+")", min(maybe, n.isDestroyed()), why)
		}
	}
	n.loseLinked(all, n.isDestroyed(), why)
}

func (n *resourceNode) loseLinked(all byID, isLost truth, why string) {
	for _, link := range n.old.Rule.TakesAlong {
		if id := n.linked(link); !expression.IsKnown(id) {
			n.lose(all, link.Type, "", engine.Any, maybe, why+" "+unknownNote("its "+link.Property))
		} else if id != nil {
			n.lose(all, link.Type, text(id), "("+link.Property+")", isLost, why)
		}
	}
}

// moveRouterInterfaces is for a route table's association. To make or delete it, Heat takes its subnet off a router.
func (n *resourceNode) moveRouterInterfaces(all byID) {
	const association = "AWS::EC2::SubnetRouteTableAssociation"
	if !n.isDecided {
		return
	}
	isMade, isDeleted := n.new != nil && n.new.is(association) && n.isCreated() != no, n.old != nil && n.old.is(association) && n.isDestroyed() != no
	if !isMade && !isDeleted {
		return
	}
	why := n.path + " moves a subnet to another router " + unknownNote("which interface that removes")
	for _, other := range n.existing {
		if other.isDecided && other.old.is("OS::Neutron::RouterInterface") {
			other.loseOnTheSide(maybe, why)
			other.loseLinked(all, maybe, why)
		}
	}
}

// linked returns the id of what a property names now, or nil.
func (n *resourceNode) linked(link schema.Link) any {
	switch named := n.applied(link.Property); {
	case named == nil || named == "":
		return nil
	case is[string](named):
		return n.idOf(link.Kind, text(named))
	default:
		return named
	}
}
