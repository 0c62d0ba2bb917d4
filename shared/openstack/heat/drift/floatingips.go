package drift

import "tenon/shared/openstack/cloudapi"

var floatingIP = &kind{
	name: "OS::Neutron::FloatingIP", collection: cloudapi.FloatingIPs, ignored: "floating_network floating_subnet floating_ip_address",
	compared: []property{compared("port_id", association), compared("fixed_ip_address", association), compared(valueSpecs, otherFields)},
}

var floatingIPAssociation = &kind{
	name: "OS::Neutron::FloatingIPAssociation", collection: cloudapi.FloatingIPs, uses: "floatingip_id",
	link: func(c *check) {
		if c.live = c.get(cloudapi.FloatingIPs, c.declared.Text("floatingip_id")); c.live == nil {
			c.isMissing, c.absence.whyNot = true, endIsGone
		}
	},
	compared: []property{compared("port_id", association), compared("fixed_ip_address", association)},
}

// association sets a floating IP's port and address together. The address counts only on the right port.
func association(c *check, declared any) {
	if !c.isKnown("port_id") || !c.isKnown("fixed_ip_address") {
		c.giveUp("Tenon cannot tell the value of its port_id or of its fixed_ip_address")
		return
	}
	wanted, live := only(c.declared, "port_id", "fixed_ip_address"), c.live.Get(c.field)
	isOnPort := wanted.Get("port_id") == c.live.Get("port_id")
	if address(text(declared)) != address(text(live)) && (c.field == "port_id" || isOnPort) {
		fix := c.differs(declared, live).fixWith(update(c.collection, c.live.Text("id"), wanted), Attach)
		fix.takesOver = !isOnPort && live != nil
	}
}
