package drift

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

var port = &kind{
	name: "OS::Neutron::Port", collection: cloudapi.Ports, ignored: "network replacement_policy",
	compared: []property{
		compared("name", setting()), compared("admin_state_up", switchedOn), compared("port_security_enabled", portSecurity),
		compared("security_groups", securityGroups), compared("allowed_address_pairs", addressPairs),
		compared("fixed_ips", portAddresses), compared("no_fixed_ips", noAddresses), compared("mac_address", macAddress),
		compared("device_id", device), compared("device_owner", device), compared("binding:vnic_type", setting(Attach)),
		compared("tags", tags), compared(valueSpecs, otherFields),
	},
}

// device allows for a server or a router that uses the port, and sets both of these fields itself.
func device(c *check, declared any) {
	user := c.live.Text("device_id")
	isTakenByStack := user != "" && c.byID[user] != nil
	isFilledIn := c.field == "device_owner" && user != ""
	if !isTakenByStack && !isFilledIn {
		setting(Attach)(c, declared)
	}
}

func macAddress(c *check, declared any) {
	if live := c.live.Text(c.field); address(text(declared)) != address(live) {
		c.differs(declared, live).whyNot = needsReplacement
	}
}

func noAddresses(c *check, declared any) {
	if live := c.live.List("fixed_ips"); declared == true && len(live) > 0 {
		c.differs(declared, live).fixWith(c.set("fixed_ips", []any{}), Attach, Remove)
	}
}

func portAddresses(c *check, declared any) {
	wanted, live := c.fixedIPs(declared), c.live.Maps(c.field)
	lacking, extra := pairUp(wanted, live, hasAddress)
	var selfAssigned []*value.Map // Neutron gives each port an address on every subnet whose hosts choose their own.
	for _, ip := range extra {
		if mode := c.get(cloudapi.Subnets, ip.Text("subnet_id")).Text("ipv6_address_mode"); mode == "slaac" || mode == "dhcpv6-stateless" {
			selfAssigned = append(selfAssigned, ip)
		}
	}
	if wanted == nil || c.declared.Get("no_fixed_ips") == true || lacking == nil && len(extra) == len(selfAssigned) {
		return
	}
	kept := matching(live, func(ip *value.Map) bool { return !slices.Contains(extra, ip) })
	needs := append(needsToShorten(len(wanted), len(live)-len(selfAssigned)), Attach)
	c.differs(value.ListOf(wanted), value.ListOf(live)).fixWith(c.set(c.field, value.ListOf(slices.Concat(kept, lacking))), needs...)
}

// fixedIPs restates declared addresses in Neutron's terms.
func (c *check) fixedIPs(declared any) (all []*value.Map) {
	for _, written := range mappings(declared) {
		ip := only(written, "ip_address")
		ip.SetIf(written.Text("subnet") != "", "subnet_id", c.idOf(cloudapi.Subnets, written.Text("subnet")))
		all = append(all, ip)
	}
	return all
}

func hasAddress(wanted, live *value.Map) bool {
	return !slices.ContainsFunc(wanted.Keys(), func(field string) bool { return address(wanted.Text(field)) != address(live.Text(field)) })
}
