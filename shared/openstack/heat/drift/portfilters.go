package drift

import (
	"cmp"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
)

// A port's filters are its security groups and address pairs. Neutron allows them only while its port security is on.

const portSecurityEnabled = "port_security_enabled"

func portSecurity(c *check, declared any) {
	hasFilters := len(c.live.List("security_groups"))+len(c.live.List("allowed_address_pairs")) > 0
	switch live := c.live.Get(c.field); {
	case live == declared:
	case declared == true:
		c.secureFirst(c.differs(declared, live), doNothing)
	case declared == false && hasFilters: // Neutron wants those gone first.
		cleared := value.MapOf(c.field, false, "security_groups", []any{}, "allowed_address_pairs", []any{})
		c.differs(declared, live).fixWith(update(c.collection, c.live.Text("id"), cleared), Attach, Remove)
	default:
		setting()(c, declared)
	}
}

// secureFirst repairs a difference by turning port security on, and then acting. The groups go in the same request, since a
// port without one gets no traffic.
func (c *check) secureFirst(d *Difference, then action) {
	groups := c.groupIDs(c.declared.List("security_groups"))
	secure := inTurn(update(c.collection, c.live.Text("id"), value.MapOf(portSecurityEnabled, true, "security_groups", groups)), then)
	d.fixes = nil
	switch {
	case len(groups) == 0:
		d.fixWith(inTurn(c.set(portSecurityEnabled, true), then), Attach)
	case slices.ContainsFunc(groups, func(id any) bool { return c.get(cloudapi.SecurityGroups, text(id)) == nil }):
		d.whyNot = "it would get no traffic, since one of its security groups is not there"
	default:
		d.fixWith(secure)
	}
}

// sameFilters is sameItems for one of a port's filters.
func (c *check) sameFilters(declared []any, list liveList) *Difference {
	d := c.sameItems(declared, list)
	if d != nil && c.live.Get(portSecurityEnabled) == false {
		c.secureFirst(d, list.write(declared))
	}
	return d
}

func (c *check) groupIDs(written []any) []any {
	return value.Rebuild(written, func(group any) any { return c.idOf(cloudapi.SecurityGroups, text(group)) }).([]any)
}

func securityGroups(c *check, declared any) {
	written, _ := declared.([]any)
	d := c.sameFilters(c.groupIDs(written), c.listField(text))
	if d != nil && slices.ContainsFunc(written, func(group any) bool { return !heatapi.IsID(text(group)) }) {
		d.declared = declared
		d.live = value.Rebuild(c.live.List(c.field), func(id any) any { return c.nameOf(cloudapi.SecurityGroups, text(id)) })
	}
}

func addressPairs(c *check, declared any) {
	wanted := []any{}
	for _, pair := range mappings(declared) {
		wanted = append(wanted, value.MapOf("ip_address", pair.Text("ip_address"), "mac_address", cmp.Or(pair.Text("mac_address"), c.live.Text("mac_address"))))
	}
	list := c.listField(addressesIn("ip_address", "mac_address"))
	list.read = func(port *value.Map) []any { // Some plugins show fields that they do not accept.
		return value.Rebuild(port.List("allowed_address_pairs"), func(pair any) any {
			fields, _ := pair.(*value.Map)
			return only(fields, "ip_address", "mac_address")
		}).([]any)
	}
	c.sameFilters(wanted, list)
}
