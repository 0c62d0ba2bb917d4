package drift

import (
	"net"
	"net/netip"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// This file has the comparisons that several types share. Each compares with the live field of the property's name.

const valueSpecs = "value_specs"

// setting is for a value that is put back with one request, if the task allows what it needs.
func setting(needs ...Allowance) comparison {
	return func(c *check, declared any) {
		if live := c.live.Get(c.field); !value.Equal(declared, live) {
			c.differs(declared, live).fixWith(c.set(c.field, declared), needs...)
		}
	}
}

// switchedOn is for a switch that is harmless to turn on, and cuts something off when it is turned off.
func switchedOn(c *check, declared any) {
	if declared == true {
		setting()(c, declared)
	} else {
		setting(Attach)(c, declared)
	}
}

// unrepairable is for a value that Tenon cannot put back.
func unrepairable(why string) comparison {
	return func(c *check, declared any) {
		if live := c.live.Get(c.field); !value.Equal(declared, live) {
			c.differs(declared, live).whyNot = why
		}
	}
}

// These say why a difference has no fix.
const (
	needsReplacement = "only a replacement can repair it"
	endIsGone        = "an object that it connects is missing, and must be recreated first"
)

// metadata compares mappings of text. filledIn names the keys that the service adds itself.
func metadata(asText func(any) string, filledIn ...string) comparison {
	return func(c *check, declared any) {
		written, _ := declared.(*value.Map)
		wanted, lacking, live := value.MapOf(), value.MapOf(), c.live.Map("metadata").Clone()
		live.DeleteFunc(func(key string) bool { return slices.Contains(filledIn, key) && !written.Has(key) })
		for key, v := range written.All() {
			wanted.Set(key, asText(v))
			lacking.SetIf(live.Get(key) != asText(v), key, asText(v))
		}
		extra := without(live.Keys(), wanted.Keys(), func(key string) string { return key })
		if lacking.Len() == 0 && extra == nil {
			return
		}
		d := c.differs(wanted, live)
		if lacking.Len() > 0 {
			withExtras := live.Clone()
			withExtras.Update(lacking)
			d.withExtras = withExtras
			d.fixWith(c.post("metadata", value.MapOf("metadata", lacking)))
		}
		if extra != nil {
			var deletions []action
			for _, key := range extra {
				deletions = append(deletions, remove(c.collection, c.live.Text("id"), "metadata", key))
			}
			d.fixWith(inTurn(deletions...), Remove)
		}
	}
}

// otherFields is for value_specs, which Heat passes on to Neutron as they are.
func otherFields(c *check, declared any) {
	specs, _ := declared.(*value.Map)
	differing := value.MapOf()
	for field, v := range specs.All() {
		_, isScalar := value.ScalarText(v)
		switch live := c.live.Get(field); {
		case value.Equal(v, live) && c.live.Has(field), isScalar && strings.EqualFold(address(text(v)), address(text(live))):
		case !isScalar || !c.live.Has(field):
			c.doubts = append(c.doubts, "property value_specs: Neutron does not show "+field+" in the form that it was given")
		default:
			differing.Set(field, v)
		}
	}
	if differing.Len() > 0 {
		d := c.differs(differing, only(c.live, differing.Keys()...))
		if write := update(c.collection, c.live.Text("id"), differing); slices.Equal(differing.Keys(), []string{"description"}) {
			d.fixWith(write)
		} else {
			d.fixWith(write, Attach)
		}
	}
}

// address spells an IP address, a network or a MAC address as Neutron does. Other text stays as it is.
func address(written string) string {
	if ip, err := netip.ParseAddr(written); err == nil {
		return ip.String()
	}
	if prefix, err := netip.ParsePrefix(written); err == nil && prefix.IsSingleIP() {
		return prefix.Addr().String()
	} else if err == nil {
		return prefix.Masked().String()
	}
	if mac, err := net.ParseMAC(written); err == nil {
		return mac.String()
	}
	return written
}

// addressesIn identifies a mapping by some of its fields, which hold addresses.
func addressesIn(fields ...string) func(any) string {
	return func(item any) string {
		mapping, _ := item.(*value.Map)
		var key []string
		for _, field := range fields {
			key = append(key, address(mapping.Text(field)))
		}
		return strings.Join(key, " ")
	}
}
