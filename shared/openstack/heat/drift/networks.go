package drift

import (
	"slices"

	"tenon/shared/openstack/cloudapi"
)

var network = &kind{
	name: "OS::Neutron::Net", collection: cloudapi.Networks, ignored: "tenant_id availability_zone_hints",
	compared: []property{
		compared("name", setting()), compared("admin_state_up", switchedOn), compared("shared", setting()),
		compared("port_security_enabled", setting()), compared("tags", tags), compared(valueSpecs, otherFields),
	},
}

var subnet = &kind{
	name: "OS::Neutron::Subnet", collection: cloudapi.Subnets,
	ignored: "network cidr prefixlen subnetpool ip_version ipv6_ra_mode ipv6_address_mode tenant_id",
	compared: []property{
		compared("name", setting()), compared("enable_dhcp", switchedOn), compared("dns_nameservers", nameServers),
		compared("allocation_pools", allocationPools),
		{name: "gateway_ip", compare: gatewayIP, takesEmpty: true},
		compared("host_routes", hostRoutes), compared("tags", tags), compared(valueSpecs, otherFields),
	},
}

func nameServers(c *check, declared any) {
	list, _ := declared.([]any)
	isSame := func(a, b any) bool { return address(text(a)) == address(text(b)) }
	if live := c.live.List(c.field); !slices.EqualFunc(list, live, isSame) {
		c.differs(declared, live).fixWith(c.set(c.field, declared), needsToShorten(len(list), len(live))...)
	}
}

// allocationPools sets the pools together, since the declared ones and the others may overlap.
func allocationPools(c *check, declared any) {
	list, _ := declared.([]any)
	live, key := c.live.List(c.field), addressesIn("start", "end")
	isFilledIn := len(list) == 0
	if !isFilledIn && (without(list, live, key) != nil || without(live, list, key) != nil) {
		c.differs(declared, live).fixWith(c.set(c.field, declared), needsToShorten(len(list), len(live))...)
	}
}

func gatewayIP(c *check, declared any) {
	live := c.live.Get(c.field)
	if declared == "auto" || address(text(declared)) == address(text(live)) {
		return
	}
	c.differs(declared, live).fixWith(c.set(c.field, only(c.declared, c.field).Get(c.field)), Attach)
}

func hostRoutes(c *check, declared any) {
	written, _ := declared.([]any)
	list := c.listField(addressesIn("destination", "nexthop"))
	list.slot = addressesIn("destination")
	c.sameItems(written, list)
}
