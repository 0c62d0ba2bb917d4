package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/schema"
)

// combinations has the checks that the common types make in their own code, which no schema shows.
var combinations = map[string]func(propertySet){
	"OS::Nova::Server": propertySet.checkServer,
	"OS::Cinder::Volume": func(t propertySet) {
		t.needsOneOf("size", "snapshot_id", "source_volid", "backup_id")
		if t.field("backup_id").isAbsent {
			t.excludes("image", "snapshot_id", "source_volid")
		}
	},
	"OS::Neutron::Subnet": func(t propertySet) {
		t.needsOneOf("cidr", "subnetpool")
		t.excludes("cidr", "subnetpool")
		t.excludes("cidr", "prefixlen")
		if version, _ := t.integer(t.field("ip_version")); version == 4 || t.field("ip_version").isAbsent {
			t.reportIfSet("ipv6_ra_mode", "needs ip_version 6")
			t.reportIfSet("ipv6_address_mode", "needs ip_version 6")
		}
		if gateway, _ := t.valueOf(t.field("gateway_ip")).text(); !slices.Contains([]string{"", "~", "auto"}, gateway) && !isAddress(gateway) {
			t.reportIfSet("gateway_ip", "must be an IP address")
		}
	},
	"OS::Neutron::Port": func(t propertySet) { t.excludes("fixed_ips", "no_fixed_ips") },
	"OS::Neutron::RouterInterface": func(t propertySet) {
		if t.field("subnet_id").isAbsent && t.field("port_id").isAbsent {
			t.needsOneOf("subnet", "port")
		}
		t.excludes("subnet", "port")
	},
	"OS::Neutron::FloatingIP": func(t propertySet) {
		if t.field("port_id").isAbsent {
			t.reportIfSet("fixed_ip_address", "needs port_id")
		}
	},
	"OS::Neutron::SecurityGroup": func(t propertySet) {
		if t.valueOf(t.field("name")).v == "default" {
			t.reportIfSet("name", "must not be default")
		}
	},
	"OS::Neutron::SecurityGroupRule": func(t propertySet) {
		t.excludes("remote_group", "remote_ip_prefix")
		if protocol := t.valueOf(t.field("protocol")); protocol.isAbsent || protocol.v == "tcp" || protocol.v == "udp" {
			t.inOrder("port_range_min", "port_range_max")
		}
	},
	schema.ScalingGroup: func(t propertySet) {
		t.inOrder("min_size", "max_size")
		t.inOrder("min_size", "desired_capacity")
		t.inOrder("desired_capacity", "max_size")
	},
	"OS::Heat::RandomString": func(t propertySet) {
		var least float64
		for _, class := range slices.Concat(t.valueOf(t.field("character_classes")).items(), t.valueOf(t.field("character_sequences")).items()) {
			count, _ := t.integer(t.valueOf(class).field("min"))
			least += count
		}
		if length, isKnown := t.integer(t.field("length")); isKnown && length < least {
			t.reportIfSet("length", "must not be below the sum of the characters' minimums")
		}
	},
	"OS::Heat::Value": func(t propertySet) {
		if kind, _ := t.valueOf(t.field("type")).text(); propertyTypes[kind] != "" {
			for _, n := range t.outcomes(t.field("value")) {
				if n.v != nil {
					t.checkType(n, propertyTypes[kind], "property value")
				}
			}
		}
	},
	"OS::Heat::SoftwareDeployment":   propertySet.checkDeployment,
	"OS::Heat::StructuredDeployment": propertySet.checkDeployment,
}

// propertySet is the properties of one resource, or a mapping within them.
type propertySet struct {
	*stack
	*node
}

func (s *stack) checkCombinations(r *resource, given *node) {
	if r.schema != nil && combinations[r.schema.Name] != nil {
		combinations[r.schema.Name](propertySet{s, given})
	}
}

// isSet tells whether a value is sure not to be empty.
func (s *stack) isSet(n *node) bool {
	if r := s.resourceNamedBy(n); r != nil && r.schema != nil {
		return true
	}
	n = s.valueOf(n)
	if n.kind() == aList {
		return slices.ContainsFunc(n.items(), func(item *node) bool { return s.valueOf(item).v != nil && (s.valueOf(item).isKnown() || s.isSet(item)) })
	}
	return n.isKnown() && !n.isEmpty()
}

func (t propertySet) reportIfSet(name, why string) {
	if field := t.field(name); t.isSet(field) {
		t.reportKey(field, badCombination, "property %s %s", name, why)
	}
}

// excludes reports each of the properties that is given along with another.
func (t propertySet) excludes(names ...string) {
	given := slices.DeleteFunc(names, func(name string) bool { return !t.isSet(t.field(name)) })
	for i := 0; i < len(given) && len(given) > 1; i++ {
		t.reportIfSet(given[i], "cannot be given with "+given[(i+1)%len(given)])
	}
}

func (t propertySet) needsOneOf(names ...string) {
	if !slices.ContainsFunc(names, t.mapping().Has) {
		t.report(t.field(names[0]), missingProperty, names[0], "one of the properties %s is needed here", strings.Join(names, ", "))
	}
}

func (t propertySet) inOrder(lower, higher string) {
	low, hasLow := t.integer(t.field(lower))
	high, hasHigh := t.integer(t.field(higher))
	if hasLow && hasHigh && low > high {
		t.reportKey(t.field(lower), badCombination, "property %s must not be above %s", lower, higher)
		t.reportKey(t.field(higher), badCombination, "property %s must not be below %s", higher, lower)
	}
}

func (t propertySet) checkServer() {
	t.needsOneOf("image", "block_device_mapping_v2", "block_device_mapping")
	t.excludes("block_device_mapping", "block_device_mapping_v2")
	if networks := t.field("networks"); t.valueOf(networks).isEmpty() {
		t.report(networks.within(dependsOnRelease), missingProperty, networks.name, "a server needs at least one item in property networks")
	}
	for _, item := range t.valueOf(t.field("block_device_mapping_v2")).items() {
		if device := (propertySet{t.stack, t.valueOf(item)}); device.mapping() != nil && !device.mapping().Has("image_id") {
			device.needsOneOf("volume_id", "snapshot_id", "image", "swap_size", "ephemeral_size", "ephemeral_format")
		}
	}
	for _, item := range t.valueOf(t.field("networks")).items() {
		network := propertySet{t.stack, t.valueOf(item)}
		if network.mapping() == nil && network.v != nil || network.mapping().Has("uuid") {
			continue
		}
		network.needsOneOf("network", "port", "subnet", "allocate_network")
		network.excludes("port", "fixed_ip")
		if t.isSet(network.field("port")) {
			t.reportIfSet("security_groups", "cannot be given to a server that has a port; give them to the port")
		}
	}
}

// checkDeployment finds a server that would never run the deployment.
func (t propertySet) checkDeployment() {
	if server := t.resourceNamedBy(t.field("server")); server != nil && server.is("OS::Nova::Server") {
		properties := t.valueOf(server.properties)
		if format := t.valueOf(properties.field("user_data_format")); properties.isKnown() && (format.isAbsent || t.isSet(format) && format.v != "SOFTWARE_CONFIG") {
			t.reportIfSet("server", "names a server whose user_data_format is not SOFTWARE_CONFIG")
		}
	}
}
