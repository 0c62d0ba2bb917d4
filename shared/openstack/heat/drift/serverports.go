package drift

import (
	"cmp"
	"fmt"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

func serverNetworks(c *check, _ any) {
	w := c.wiring()
	if w.cloudChooses {
		return
	}
	lacking, extra := leftOver(w.items, w.ports, w.partners)
	for _, port := range c.surelyExtra(extra) {
		d := c.differs(nil, only(port, "id", "network_id", "fixed_ips"))
		if slices.ContainsFunc(lacking, func(item *value.Map) bool { return c.isOnNetworkOf(item, port) }) {
			d.whyNot = "it may be the declared port, with another address"
			continue
		}
		if slices.ContainsFunc(w.items, func(item *value.Map) bool { return fitsItem(item, port) }) {
			d.whyNot = portIsAmbiguous
			continue
		}
		id := port.Text("id")
		detach := inTurn(
			remove(cloudapi.Servers, c.PhysicalID, "os-interface", id),
			await(cloudapi.Ports, id, func(now *value.Map) bool { return now.Text("device_id") != c.PhysicalID }),
		)
		d.fixWith(detach, Attach, Remove).deletes = deletedObject{label: "port " + id, kind: typePort, isUnsure: true}
	}
	for _, item := range lacking {
		c.attachAgain(item, c.differs(item.Get("written"), nil))
	}
	c.eachPair(w, c.compareItem)
}

func (c *check) compareItem(item, port *value.Map) {
	c.compareFloatingIP(item, port)
	c.comparePort(port, "networks", item.Map(extraProperties).Clone())
}

// isOnNetworkOf tells whether a port is on the network of an item that names no port.
func (c *check) isOnNetworkOf(item, port *value.Map) bool {
	return !item.Has("port") && c.networkOf(item) == port.Text("network_id")
}

func (c *check) networkOf(item *value.Map) string {
	if item.Has("network") {
		return item.Text("network")
	}
	return c.get(cloudapi.Subnets, item.Text("subnet")).Text("network_id")
}

// attachAgain repairs an item that has no port. Heat records the ids of a server's ports, to delete those that it made, and to
// free their addresses for a replacement. So the fix attaches the same port, or a new one only if Heat has to do neither.
func (c *check) attachAgain(item *value.Map, d *Difference) {
	attach := func(field, id string) {
		d.fixWith(atMostOnce(c.post("os-interface", value.MapOf("interfaceAttachment", value.MapOf(field, id)))), Attach)
	}
	if item.Has("port") {
		switch port := c.get(cloudapi.Ports, item.Text("port")); {
		case port == nil:
			d.whyNot = "its port must be recreated first"
		case port.Text("device_id") != "":
			d.whyNot = "something else is using its port"
		default:
			attach("port_id", port.Text("id"))
		}
		return
	}
	networkID := c.networkOf(item)
	network := c.get(cloudapi.Networks, networkID)
	switch made := c.portsMadeFor(item, networkID); {
	case network == nil:
		d.whyNot = "its network must be recreated first"
	case len(made) == 1:
		attach("port_id", made[0].Text("id"))
	case made != nil:
		d.whyNot = "several free ports may be the one that Heat made for it"
	case item.Has("fixed_ip") || item.Has("floating_ip") || item.Has(extraProperties) || item.Has("subnet") && len(network.List("subnets")) != 1:
		d.whyNot = "Heat would not know a new port; take the item out in one update, and put it back in the next"
	default:
		attach("net_id", networkID)
	}
}

// portsMadeFor finds the free ports that Heat may have made for an item. It names them after the resource and the item's place.
func (c *check) portsMadeFor(item *value.Map, networkID string) (made []*value.Map) {
	if !item.Has("subnet") && !item.Has(extraProperties) {
		return nil
	}
	for place := range c.declared.List("networks") {
		made = append(made, matching(c.where(cloudapi.Ports, "name", fmt.Sprintf("%s-port-%d", c.Name, place)), func(port *value.Map) bool {
			return port.Text("device_id") == "" && port.Text("network_id") == networkID && fitsItem(item, port) &&
				toTheSecond(port.Text("created_at")) >= toTheSecond(c.CreatedAt)
		})...)
	}
	return made
}

// compareFloatingIP is for an item whose port exists before the server does, since Heat associates no other.
func (c *check) compareFloatingIP(item, port *value.Map) {
	if !item.Has("floating_ip") || !item.Has("port") && !item.Has("subnet") && !item.Has(extraProperties) {
		return
	}
	id := item.Text("floating_ip")
	live := c.get(cloudapi.FloatingIPs, id)
	if live.Text("port_id") == port.Text("id") {
		return
	}
	label := "port of floating IP " + cmp.Or(live.Text("floating_ip_address"), id)
	d := c.differs(value.MapOf(label, port.Get("id")), value.MapOf(label, live.Get("port_id")))
	wanted := only(value.MapOf("port_id", port.Get("id"), "fixed_ip_address", item.Get("fixed_ip")), "port_id", "fixed_ip_address")
	if live == nil {
		d.whyNot = "its floating IP must be recreated first"
	} else {
		d.fixWith(update(cloudapi.FloatingIPs, id, wanted), Attach).takesOver = live.Get("port_id") != nil
	}
}

// serverSecurityGroups compares the groups of the ports that were made for the server.
func serverSecurityGroups(c *check, declared any) {
	if isEmpty(declared) {
		return
	}
	if !c.isKnown("networks") {
		c.giveUp("Tenon cannot tell which of its ports were made for it")
	}
	w := c.wiring()
	if !w.cloudChooses {
		c.eachPair(w, c.compareGroups)
		return
	}
	for _, port := range w.ports {
		c.compareGroups(nil, port)
	}
}

func (c *check) compareGroups(item, port *value.Map) {
	groups := c.declared.List("security_groups")
	if len(groups) == 0 || !c.isKnown("security_groups") || item.Has("port") || item.Map(extraProperties).Get(portSecurityEnabled) == false {
		return
	}
	if port.Get(portSecurityEnabled) != false || c.get(cloudapi.Networks, port.Text("network_id")).Get(portSecurityEnabled) != false {
		c.comparePort(port, "security_groups", value.MapOf("security_groups", groups))
	}
}

// comparePort compares one of the server's ports with what a property of the server declares for it.
func (c *check) comparePort(live *value.Map, property string, declared *value.Map) {
	inner := &check{survey: c.survey, Resource: c.Resource, collection: cloudapi.Ports, declared: declared, live: live, within: property}
	earlier := len(c.Differences)
	inner.compareProperties(port)
	for _, d := range c.Differences[earlier:] {
		if d.field != property { // The property alone does not say what differs.
			d.declared, d.live = value.MapOf(d.field, d.declared), value.MapOf(d.field, d.live)
		}
	}
}
