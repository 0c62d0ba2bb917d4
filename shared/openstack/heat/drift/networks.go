package drift

import (
	"net/http"
	"slices"
	"strings"

	"tenon/shared/base/value"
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

var router = &kind{
	name: "OS::Neutron::Router", collection: cloudapi.Routers, ignored: "tenant_id availability_zone_hints",
	compared: []property{
		compared("name", setting()), compared("admin_state_up", switchedOn), compared("external_gateway_info", externalGateway),
		compared("tags", tags), compared(valueSpecs, otherFields),
	},
}

func externalGateway(c *check, declared any) {
	written, _ := declared.(*value.Map)
	if written.Text("network") == "" {
		return
	}
	live, wanted := c.live.Map(c.field), only(written, "enable_snat")
	wanted.Set("network_id", c.idOf(cloudapi.Networks, written.Text("network")))
	isSame := !slices.ContainsFunc(wanted.Keys(), func(field string) bool { return wanted.Get(field) != live.Get(field) })
	if addresses := c.fixedIPs(written.Get("external_fixed_ips")); addresses != nil {
		lacking, extra := pairUp(addresses, live.Maps("external_fixed_ips"), hasAddress)
		isSame = isSame && lacking == nil && extra == nil
		wanted.Set("external_fixed_ips", value.ListOf(addresses))
	}
	if !isSame {
		c.differs(only(written, written.Keys()...), c.live.Get(c.field)).fixWith(c.set(c.field, wanted), Attach)
	}
}

var routerInterface = &kind{name: "OS::Neutron::RouterInterface", link: locateInterface, ignored: "router subnet port"}

func locateInterface(c *check) {
	// Heat's id is ROUTER:subnet_id=SUBNET or ROUTER:port_id=PORT.
	routerID, end, _ := strings.Cut(c.PhysicalID, ":")
	field, id, isRead := strings.Cut(end, "=")
	if !isRead {
		field, id = "subnet_id", end
	}
	c.isMissing = !slices.ContainsFunc(c.where(cloudapi.Ports, "device_id", routerID), func(port *value.Map) bool {
		isOnSubnet := slices.ContainsFunc(port.Maps("fixed_ips"), func(ip *value.Map) bool { return ip.Text("subnet_id") == id })
		return port.Text("id") == id || isOnSubnet && strings.Contains(port.Text("device_owner"), "interface")
	})
	if !c.isMissing {
		return
	}
	ends := map[string]cloudapi.Collection{"subnet_id": cloudapi.Subnets, "port_id": cloudapi.Ports}
	if c.get(cloudapi.Routers, routerID) == nil || c.get(ends[field], id) == nil {
		c.absence.whyNot = endIsGone
	} else {
		add := cloudapi.Routers.Address(routerID, "add_router_interface")
		c.absence.fixWith(send(cloudapi.Routers, http.MethodPut, add, value.MapOf(field, id)), Attach)
	}
}

const endIsGone = "what it joins must be recreated first"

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
		c.giveUp("Tenon cannot tell both its port and its address")
		return
	}
	wanted, live := only(c.declared, "port_id", "fixed_ip_address"), c.live.Get(c.field)
	isOnPort := wanted.Get("port_id") == c.live.Get("port_id")
	if address(text(declared)) != address(text(live)) && (c.field == "port_id" || isOnPort) {
		fix := c.differs(declared, live).fixWith(update(c.collection, c.live.Text("id"), wanted), Attach)
		fix.takesOver = !isOnPort && live != nil
	}
}
