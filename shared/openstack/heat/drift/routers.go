package drift

import (
	"net/http"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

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
