// Package sahara plans Sahara's node group templates and cluster templates.
package sahara

import (
	"slices"

	"tenon/shared/openstack/lookup"
)

// shape is how a field's value is given, and how two values compare.
type shape int

const (
	text    shape = iota
	flag          // Null is false.
	count         // Null is 0.
	set           // A list of text, in any order.
	configs       // Settings by service and then by name.
	shares        // A list of mappings, in any order.
)

// field is a field of a template. Its option, comparison and description all derive from this.
type field struct {
	// api is its name in API v2, and option the one that users type if that is another.
	api, option string
	shape       shape
	// names is what the field refers to, by id, if users may give a name.
	names *lookup.Kind
	help  string
}

// groupFields are those that a node group in a cluster template can override.
var groupFields = []field{
	{api: "flavor_id", option: "flavor", names: lookup.Flavor, help: "The servers' flavor, by name or id."},
	{api: "node_processes", shape: set, help: "The processes that each server runs."},
	{api: "node_configs", shape: configs, help: "Settings, by service and then by name."},
	{api: "floating_ip_pool", names: lookup.Network, help: "The network of floating addresses, by name or id."},
	{api: "security_groups", shape: set, names: lookup.SecurityGroup, help: "Security groups, by name or id."},
	{api: "auto_security_group", shape: flag, help: "Whether Sahara makes a security group. True for a new node group template unless given."},
	{api: "image_id", help: "The id of a registered image."},
	{api: "availability_zone", help: "The servers' availability zone."},
	{api: "is_proxy_gateway", shape: flag, help: "Whether Sahara reaches the other servers through these."},
	{api: "volumes_per_node", shape: count, help: "How many volumes each server gets."},
	{api: "volumes_size", shape: count, help: "Each volume's size in GB."},
	{api: "volume_type", help: "The volumes' type."},
	{api: "volumes_availability_zone", help: "The volumes' availability zone."},
	{api: "volume_mount_prefix", help: "Where the volumes are mounted."},
	{api: "volume_local_to_instance", shape: flag, help: "Whether volumes are on their server's host."},
	autoConfig,
	sharesField,
}

var (
	autoConfig  = field{api: "use_autoconfig", option: "auto_config", shape: flag, help: "Whether the plugin works out settings. True for a new template unless given."}
	sharesField = field{api: "shares", shape: shares, help: "Manila shares to mount, each with `id` and optionally `path` and `access_level`."}

	commonFields = []field{
		{api: "plugin_name", option: "plugin", help: "The plugin. It cannot be changed."},
		{api: "plugin_version", help: "The plugin's version. It cannot be changed."},
		{api: "description", help: "What the template is for."},
		{api: "is_public", shape: flag, help: "Whether other projects can use it."},
		{api: "is_protected", shape: flag, help: "Whether it is locked. Only a task that sets this to false changes or deletes a locked one."},
	}

	nodeGroupTemplateFields = slices.Concat(commonFields, groupFields, []field{
		{api: "boot_from_volume", shape: flag, help: "Whether servers boot from a volume. This and the next three need API v2."},
		{api: "boot_volume_type", help: "The boot volume's type."},
		{api: "boot_volume_availability_zone", help: "The boot volume's availability zone."},
		{api: "boot_volume_local_to_instance", shape: flag, help: "Whether the boot volume is on its server's host."},
	})

	clusterTemplateFields = slices.Concat(commonFields, []field{
		autoConfig,
		{api: "cluster_configs", shape: configs, help: "Settings for the whole cluster, by service and then by name."},
		{api: "anti_affinity", shape: set, help: "The processes that must run on different hosts."},
		{api: "default_image_id", help: "The id of a registered image."},
		{api: "neutron_management_network", names: lookup.Network, help: "The management network, by name or id."},
		{api: "domain_name", help: "The domain of the servers' names."},
		sharesField,
	})
)
