package drift

import (
	"maps"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

// An item of a server's networks names a port, or has one made. Heat makes it, and must delete it, if the item has a subnet or
// port_extra_properties. Otherwise Nova does both.

const (
	extraProperties = "port_extra_properties"
	typePort        = "OS::Neutron::Port"
)

// wiring is a server's declared networks, paired with its live ports.
type wiring struct {
	// items has ids in place of names.
	items, ports []*value.Map
	partners     map[*value.Map]*value.Map
	// cloudChooses says that the template leaves the choice of networks to the cloud.
	cloudChooses bool
}

func (c *check) wiring() (w wiring) {
	// A port that the stack itself gives this server's id is no part of the list.
	w.ports = matching(c.where(cloudapi.Ports, "device_id", c.PhysicalID), func(port *value.Map) bool {
		own := c.byID[port.Text("id")]
		return own == nil || own.Properties.Get("device_id") != c.PhysicalID
	})
	written := c.declared.Maps("networks")
	w.cloudChooses = len(written) == 0 || withField(written, "allocate_network", "auto") != nil
	for _, item := range matching(written, func(item *value.Map) bool { return item.Text("allocate_network") == "" }) {
		resolved := only(item, "fixed_ip", "floating_ip", extraProperties)
		for field, of := range map[string]cloudapi.Collection{"port": cloudapi.Ports, "network": cloudapi.Networks, "subnet": cloudapi.Subnets} {
			resolved.SetIf(item.Text(field) != "", field, c.idOf(of, item.Text(field)))
		}
		resolved.Set("written", only(item, "port", "network", "subnet", "fixed_ip"))
		w.items = append(w.items, resolved)
	}
	// Heat does not show which port it made for which item, so those that agree in everything are paired first.
	w.partners = pairs(w.items, w.ports, func(item, port *value.Map) bool {
		return fitsItem(item, port) && (w.isSure(item) || c.agrees(item, port))
	})
	lacking, extra := leftOver(w.items, w.ports, w.partners)
	maps.Copy(w.partners, pairs(lacking, extra, fitsItem))
	if loose := pairs(w.items, w.ports, fitsItem); len(loose) > len(w.partners) {
		w.partners = loose
	}
	return w
}

const portIsAmbiguous = "several of its ports are alike, so Tenon cannot tell which is the declared one"

// isSure tells whether only one port can be an item's.
func (w wiring) isSure(item *value.Map) bool {
	return len(matching(w.ports, func(port *value.Map) bool { return fitsItem(item, port) && !w.isNamedByAnother(item, port) })) <= 1
}

func (w wiring) isNamedByAnother(item, port *value.Map) bool {
	return slices.ContainsFunc(w.items, func(other *value.Map) bool {
		return other != item && (other.Has("port") || other.Has("fixed_ip")) && fitsItem(other, port)
	})
}

// agrees tells whether a port has everything that the server declares for an item.
func (c *check) agrees(item, port *value.Map) bool {
	trial := *c
	trial.Resource = &Resource{Declared: c.Declared}
	trial.compareItem(item, port)
	trial.compareGroups(item, port)
	return trial.Differences == nil
}

// eachPair compares each item with its port. It makes no fix to a port that may be another item's.
func (c *check) eachPair(w wiring, compare func(item, port *value.Map)) {
	for _, item := range matching(w.items, func(item *value.Map) bool { return w.partners[item] != nil }) {
		earlier := len(c.Differences)
		compare(item, w.partners[item])
		if !w.isSure(item) {
			c.dropFixes(earlier, portIsAmbiguous)
		}
	}
}

func fitsItem(item, port *value.Map) bool {
	if item.Has("port") {
		return item.Get("port") == port.Get("id")
	}
	wanted := only(value.MapOf("subnet_id", item.Get("subnet"), "ip_address", item.Get("fixed_ip")), "subnet_id", "ip_address")
	return (!item.Has("network") || item.Get("network") == port.Get("network_id")) &&
		(wanted.Len() == 0 || slices.ContainsFunc(port.Maps("fixed_ips"), func(ip *value.Map) bool { return hasAddress(wanted, ip) }))
}
