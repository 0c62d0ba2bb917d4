package schema

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

const (
	server     = "OS::Nova::Server"
	volume     = "OS::Cinder::Volume"
	port       = "OS::Neutron::Port"
	router     = "OS::Neutron::Router"
	subnet     = "OS::Neutron::Subnet"
	floatingIP = "OS::Neutron::FloatingIP"
)

// addressing lists the types that can give a server an address, or rename the network that it is listed under.
var addressing = []string{floatingIP, "OS::Neutron::FloatingIPAssociation", "OS::Neutron::Net", subnet}

// rules holds the types whose handlers were read, and then checked against real Heat. The types
// that nest a stack, deployments and the deletions on the side have more in the package plan.
var rules = sync.OnceValue(func() map[string]*Rule {
	config := &Rule{Attributes: fixed("config")}
	return map[string]*Rule{
		"OS::Nova::Server": {
			Effects: map[string]Effect{"networks": Detaches},
			Policies: map[string]Policy{
				"flavor":    {"flavor_update_policy", map[string]Effect{"RESIZE": Disrupts, "REPLACE": Replaces}},
				"image":     {"image_update_policy", map[string]Effect{"REBUILD": Wipes, "REBUILD_PRESERVE_EPHEMERAL": Wipes, "REPLACE": Replaces}},
				"user_data": {"user_data_update_policy", map[string]Effect{"REBUILD": Wipes, "REPLACE": Replaces}},
			},
			Serves: true, Interrupts: []string{port, volume}, TakesOver: []string{"networks", "floating_ip"},
			Attributes: joined(fixed("instance_name"), changing("accessIPv4 accessIPv6"), map[string]Attribute{
				"networks":      {With: []string{"networks"}, ShowsOtherStacks: true},
				"first_address": {With: []string{"networks"}, ChangedBy: addressing},
				"name":          {With: []string{"name"}, IsFixed: true},
				"tags":          {With: []string{"tags"}},
				"addresses":     {With: []string{"networks"}, ShowsOtherStacks: true, IsUnreadable: true},
			}),
		},
		"OS::Nova::KeyPair":     {ID: NameAsID, Attributes: fixed("public_key private_key")},
		"OS::Nova::ServerGroup": {},

		"OS::Cinder::Volume": {
			Effects: map[string]Effect{"size": Grows, "backup_id": Wipes, "read_only": Disrupts},
			Serves:  true, UsedIf: "attachments_list", Interrupts: []string{server},
			Attributes: joined(fixed("availability_zone snapshot_id source_volid created_at encrypted multiattach"), map[string]Attribute{
				"size":                {With: []string{"size"}, IsUnreadable: true},
				"metadata":            {With: []string{"metadata", "read_only"}, ChangedBy: []string{server, "OS::Cinder::VolumeAttachment"}, IsUnreadable: true},
				"display_name":        {With: []string{"name", "backup_id"}},
				"display_description": {With: []string{"description", "backup_id"}},
			}),
		},
		"OS::Cinder::VolumeAttachment": {
			Effects: disrupting("instance_uuid volume_id mountpoint"), Serves: true, ID: DerivedID,
			Interrupts: []string{server, volume}, Connects: true, Ends: []string{"instance_uuid", "volume_id"},
		},

		"OS::Neutron::Net": {
			Effects:    disrupting("admin_state_up value_specs"),
			Attributes: joined(fixed("tenant_id"), mirrors("name admin_state_up port_security_enabled mtu")),
		},
		"OS::Neutron::Subnet": {
			Effects: disrupting("gateway_ip enable_dhcp value_specs"), GoesWith: []Link{{"network", "OS::Neutron::Net", "network"}},
			Attributes: joined(fixed("network_id tenant_id ip_version cidr"), mirrors("name allocation_pools gateway_ip host_routes dns_nameservers enable_dhcp")),
		},
		"OS::Neutron::Port": {
			Effects: disrupting("fixed_ips no_fixed_ips admin_state_up device_id device_owner binding:vnic_type value_specs"),
			Always:  &Policy{"replacement_policy", map[string]Effect{"REPLACE_ALWAYS": Replaces}},
			Serves:  true, UsedIf: "device_id", Interrupts: []string{server, floatingIP}, Connects: true,
			Attributes: joined(
				fixed("network_id tenant_id"), mirrors("name mac_address admin_state_up allowed_address_pairs port_security_enabled"),
				map[string]Attribute{
					"security_groups": {With: []string{"security_groups", "value_specs"}, ChangedBy: []string{server}},
					"fixed_ips":       {With: []string{"fixed_ips", "no_fixed_ips", "value_specs"}, ChangedBy: []string{subnet}},
					"subnets":         {With: []string{"fixed_ips", "no_fixed_ips", "value_specs"}, Only: []string{"id", "cidr", "ip_version"}},
				},
			),
		},
		"OS::Neutron::Router": {
			Effects: disrupting("external_gateway_info admin_state_up l3_agent_id l3_agent_ids value_specs"), Serves: true,
			Attributes: joined(fixed("tenant_id"), mirrors("name admin_state_up external_gateway_info")),
		},
		"OS::Neutron::RouterInterface": {Serves: true, ID: DerivedID, Interrupts: []string{router, subnet}, TakesAlong: []Link{{"port", port, "port"}}},
		"OS::Neutron::FloatingIP": {
			Effects: disrupting("port_id fixed_ip_address"), Serves: true, UsedIf: "port_id", Interrupts: []string{server, port}, Ends: []string{"port_id"},
			Attributes: fixed("floating_ip_address floating_network_id tenant_id"),
		},
		"OS::Neutron::FloatingIPAssociation": {
			Effects: disrupting("floatingip_id port_id fixed_ip_address"), Serves: true, Interrupts: []string{server, port, floatingIP}, Connects: true,
			GoesWith: []Link{{"port_id", port, "port"}, {"floatingip_id", floatingIP, ""}},
			Ends:     []string{"port_id", "floatingip_id"}, TakesOver: []string{"floatingip_id"},
		},
		"OS::Neutron::SecurityGroup": {},
		"OS::Neutron::SecurityGroupRule": {GoesWith: []Link{
			{"security_group", "OS::Neutron::SecurityGroup", "security_group"}, {"remote_group", "OS::Neutron::SecurityGroup", "security_group"},
		}},

		"OS::Heat::None":         {},
		"OS::Heat::Value":        {},
		"OS::Heat::Delay":        {ID: DerivedID},
		"OS::Heat::RandomString": {ID: ValueAsID, Attributes: fixed("value")},
		"OS::Heat::TestResource": {
			Policies:   map[string]Policy{"value": {"update_replace", map[string]Effect{"True": Replaces}}},
			Attributes: map[string]Attribute{"output": {With: []string{"value"}, IsFixed: true}},
		},
		"OS::Heat::ScalingPolicy":             {Attributes: fixed("alarm_url signal_url")},
		"OS::Heat::WaitCondition":             {ID: DerivedID},
		"OS::Heat::WaitConditionHandle":       {ID: DerivedID, Attributes: fixed("token endpoint curl_cli")},
		"OS::Heat::UpdateWaitConditionHandle": {ID: DerivedID, Always: &Policy{Effects: map[string]Effect{"": Replaces}}},

		"OS::Heat::SoftwareConfig":       config,
		"OS::Heat::StructuredConfig":     config,
		"OS::Heat::SoftwareComponent":    config,
		"OS::Heat::CloudConfig":          config,
		"OS::Heat::MultipartMime":        config,
		"OS::Heat::SoftwareDeployment":   {ID: DerivedID, IsDeployment: true},
		"OS::Heat::StructuredDeployment": {ID: DerivedID, IsDeployment: true},

		"OS::Heat::ResourceGroup":             {},
		"OS::Heat::ResourceChain":             {},
		"OS::Heat::AutoScalingGroup":          {},
		"OS::Heat::InstanceGroup":             {},
		"AWS::AutoScaling::AutoScalingGroup":  {},
		"OS::Heat::SoftwareDeploymentGroup":   {IsDeploymentGroup: true},
		"OS::Heat::SoftwareDeployments":       {IsDeploymentGroup: true},
		"OS::Heat::StructuredDeploymentGroup": {IsDeploymentGroup: true},
		"OS::Heat::StructuredDeployments":     {IsDeploymentGroup: true},
		"OS::Heat::Stack":                     {},
	}
})

// rewiring holds the types without a rule that cut existing objects off, or reroute them, when they are made.
var rewiring = []string{
	"AWS::EC2::EIPAssociation", "AWS::EC2::SubnetRouteTableAssociation", "AWS::EC2::VPCGatewayAttachment",
	"OS::Neutron::ExtraRoute", "OS::Neutron::ExtraRouteSet", "OS::Neutron::RouterGateway", "OS::Neutron::Trunk",
	"OS::Nova::FloatingIPAssociation",
}

// Rewires tells whether a resource of the type may disrupt others, which its properties need not name.
func (t *Type) Rewires() bool { return slices.Contains(rewiring, t.Name) }

func each[V any](names string, v func(name string) V) map[string]V {
	all := map[string]V{}
	for name := range strings.FieldsSeq(names) {
		all[name] = v(name)
	}
	return all
}

func disrupting(properties string) map[string]Effect {
	return each(properties, func(string) Effect { return Disrupts })
}

func fixed(attributes string) map[string]Attribute {
	return each(attributes, func(string) Attribute { return Attribute{IsFixed: true} })
}

func changing(attributes string) map[string]Attribute {
	return each(attributes, func(string) Attribute { return Attribute{} })
}

// mirrors is for Neutron's attributes that have the name of a property. value_specs can set any of them.
func mirrors(attributes string) map[string]Attribute {
	return each(attributes, func(name string) Attribute { return Attribute{With: []string{name, "value_specs"}} })
}

func joined(parts ...map[string]Attribute) map[string]Attribute {
	all := map[string]Attribute{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

// IsAddress tells whether an attribute of a checked type holds only addresses and ids, and so no secret.
func IsAddress(attribute string) bool {
	return slices.Contains(strings.Fields(
		"networks addresses first_address accessIPv4 accessIPv6 fixed_ips mac_address cidr gateway_ip allocation_pools "+
			"floating_ip_address fixed_ip_address network_id floating_network_id port_id router_id device_id",
	), attribute)
}
