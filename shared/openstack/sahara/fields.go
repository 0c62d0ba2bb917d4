package sahara

import (
	"slices"

	"tenon/shared/openstack/lookup"
)

// NodeGroupsKey is where a request has a cluster template's groups. They are not a Field, because
// each group has fields of its own.
const NodeGroupsKey = "node_groups"

// The fields that code refers to by name.
var (
	Plugin            = Field{Key: "plugin_name", option: "plugin", help: "The plugin. It cannot be changed."}
	PluginVersion     = Field{Key: "plugin_version", help: "The plugin's version. It cannot be changed."}
	Description       = Field{Key: "description", help: "What the template is for."}
	Protected         = Field{Key: "is_protected", valueType: boolType, help: "Whether it is locked. Only a task that sets this to false changes or deletes a locked one."}
	Flavor            = Field{Key: "flavor_id", option: "flavor", refersTo: lookup.Flavor, help: "The servers' flavor, by name or id."}
	NodeProcesses     = Field{Key: "node_processes", valueType: setType, help: "The processes that each server runs."}
	AutoSecurityGroup = Field{Key: "auto_security_group", valueType: boolType, help: "Whether Sahara makes a security group. True for a new node group template unless given."}
	ClusterConfigs    = Field{Key: "cluster_configs", valueType: configsType, help: "Settings for the whole cluster, by service and then by name."}

	nodeConfigs       = Field{Key: "node_configs", valueType: configsType, help: "Settings, by service and then by name."}
	volumesPerNode    = Field{Key: "volumes_per_node", valueType: intType, help: "How many volumes each server gets."}
	volumesSize       = Field{Key: "volumes_size", valueType: intType, zeroIsNull: true, help: "Each volume's size in GB."}
	volumeMountPrefix = Field{Key: "volume_mount_prefix", help: "Where the volumes are mounted."}
	autoConfig        = Field{Key: "use_autoconfig", option: "auto_config", valueType: boolType, help: "Whether the plugin works out settings. True for a new template unless given."}
	shares            = Field{Key: "shares", valueType: sharesType, help: "Manila shares to mount, each with `id` and optionally `path` and `access_level`."}
)

// The fields of each kind of object. Options, diffs and requests have them in this order.
var (
	// GroupFields are those that a node group in a cluster template can override.
	GroupFields = []Field{
		Flavor,
		NodeProcesses,
		nodeConfigs,
		{Key: "floating_ip_pool", refersTo: lookup.Network, help: "The network of floating addresses, by name or id."},
		{Key: "security_groups", valueType: setType, refersTo: lookup.SecurityGroup, help: "Security groups, by name or id."},
		AutoSecurityGroup,
		{Key: "image_id", help: "The id of a registered image."},
		{Key: "availability_zone", help: "The servers' availability zone."},
		{Key: "is_proxy_gateway", valueType: boolType, help: "Whether Sahara reaches the other servers through these."},
		volumesPerNode,
		volumesSize,
		{Key: "volume_type", help: "The volumes' type."},
		{Key: "volumes_availability_zone", help: "The volumes' availability zone."},
		volumeMountPrefix,
		{Key: "volume_local_to_instance", valueType: boolType, help: "Whether volumes are on their server's host."},
		autoConfig,
		shares,
	}

	commonFields = []Field{
		Plugin,
		PluginVersion,
		Description,
		{Key: "is_public", valueType: boolType, help: "Whether other projects can use it."},
		Protected,
	}

	NodeGroupTemplateFields = slices.Concat(commonFields, GroupFields, []Field{
		{Key: "boot_from_volume", valueType: boolType, help: "Whether servers boot from a volume. This and the next three need API v2."},
		{Key: "boot_volume_type", help: "The boot volume's type."},
		{Key: "boot_volume_availability_zone", help: "The boot volume's availability zone."},
		{Key: "boot_volume_local_to_instance", valueType: boolType, help: "Whether the boot volume is on its server's host."},
	})

	ClusterTemplateFields = slices.Concat(commonFields, []Field{
		autoConfig,
		ClusterConfigs,
		{Key: "anti_affinity", valueType: setType, help: "The processes that must run on different hosts."},
		{Key: "default_image_id", help: "The id of a registered image."},
		{Key: "neutron_management_network", refersTo: lookup.Network, help: "The management network, by name or id."},
		{Key: "domain_name", help: "The domain of the servers' names."},
		shares,
	})
)
