package drift

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
)

var server = &kind{
	name: "OS::Nova::Server", collection: cloudapi.Servers, onFound: softDeleted,
	ignored: "flavor_update_policy image_update_policy user_data_update_policy user_data user_data_format software_config_transport " +
		"deployment_swift_data admin_user admin_pass personality config_drive diskConfig reservation_id scheduler_hints",
	compared: []property{
		compared("name", setting()), compared("metadata", whileAtRest(metadata(asNovaText))), compared("tags", whileAtRest(tags)),
		compared("networks", serverNetworks), compared("security_groups", serverSecurityGroups), compared("flavor", flavor),
		compared("image", image), compared("key_name", unrepairable(needsReplacement)), compared("availability_zone", zone),
		compared("block_device_mapping", blockDevices), compared("block_device_mapping_v2", blockDevices),
	},
}

// whileAtRest is for what Nova will not change on a server that is shelved, being resized and so on.
func whileAtRest(compare comparison) comparison {
	return func(c *check, declared any) {
		earlier, status := len(c.Differences), c.live.Text("status")
		compare(c, declared)
		if !slices.Contains([]string{"ACTIVE", "SHUTOFF", "PAUSED", "SUSPENDED"}, status) {
			c.dropFixes(earlier, "Nova does not change it while the server is "+status)
		}
	}
}

// asNovaText is how Heat sends a value of a server's metadata.
func asNovaText(v any) string {
	if written, isText := v.(string); isText {
		return written
	}
	return string(value.JSON(v))
}

// softDeleted is for a cloud that keeps a deleted server for a while.
func softDeleted(c *check) {
	if status := c.live.Text("status"); status == "SOFT_DELETED" {
		c.property = "status"
		c.differs("not deleted", status).whyNot = "bring it back with openstack server restore"
	}
}

// image compares a server's image. A declared name may since have passed to a newer image, so a name that does not
// match counts as drift only if the server was rebuilt.
func image(c *check, declared any) {
	live := c.live.Map("image").Text("id")
	if live == "" || live == declared { // A server that boots from a volume has none.
		return
	}
	if !heatapi.IsID(text(declared)) {
		named := c.where(cloudapi.Images, "name", text(declared))
		if withField(named, "id", live) != nil || c.whyUnchecked != nil {
			return
		}
		rebuild := first(withField(c.all(cloudapi.ActionsOf(c.PhysicalID)), "action", "rebuild"))
		if rebuild == nil {
			return
		}
		if len(named) != 1 || toTheSecond(named[0].Text("updated_at")) > toTheSecond(rebuild.Text("start_time")) {
			c.giveUp("the name may have meant another image when the server was last rebuilt")
		}
		live = c.nameOf(cloudapi.Images, live)
	}
	c.differs(declared, live).whyNot = "only a rebuild, which wipes its disk, or a replacement can repair it"
}

// zone counts only for a server that was moved. Nova may put one that asks for its default zone in any other.
func zone(c *check, declared any) {
	wanted, _, _ := strings.Cut(text(declared), ":") // An administrator may name a host after it.
	isMove := func(action *value.Map) bool {
		return slices.Contains([]string{"migrate", "live-migration", "evacuate", "unshelve"}, action.Text("action"))
	}
	live := c.live.Text("OS-EXT-AZ:availability_zone")
	if live != wanted && live != "" && wanted != "" && slices.ContainsFunc(c.all(cloudapi.ActionsOf(c.PhysicalID)), isMove) {
		c.differs(declared, live).whyNot = needsReplacement
	}
}

const attachedVolumes = "os-extended-volumes:volumes_attached"

// blockDevices compares the devices that name a volume. Nova does not show which volumes it made for the others.
func blockDevices(c *check, declared any) {
	for _, device := range mappings(declared) {
		id := device.Text("volume_id")
		live := first(withField(c.live.Maps(attachedVolumes), "id", id))
		wanted := only(device, "volume_id", "delete_on_termination")
		switch deletes := wanted.Get("delete_on_termination"); {
		case id == "":
		case live == nil:
			c.differs(wanted, nil).whyNot = needsReplacement
		case deletes != nil && deletes != live.Get("delete_on_termination"):
			c.differs(wanted, live).whyNot = "set it with openstack server volume set"
		}
	}
}

var serverGroup = &kind{name: "OS::Nova::ServerGroup", collection: cloudapi.ServerGroups, ignored: "name policies rules"}
