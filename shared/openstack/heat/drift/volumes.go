package drift

import (
	"strconv"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
)

var volume = &kind{
	name: "OS::Cinder::Volume", collection: cloudapi.Volumes, uses: "backup_id",
	ignored: "availability_zone snapshot_id source_volid scheduler_hints multiattach",
	compared: []property{
		compared("name", trimmed), compared("description", trimmed), compared("metadata", metadata(text, "readonly", "attached_mode")),
		compared("size", volumeSize), compared("volume_type", volumeType), compared("read_only", readOnly), compared("image", volumeImage),
	},
}

// trimmed is for text that Cinder stores without the white space around it.
func trimmed(c *check, declared any) {
	if wanted := strings.TrimSpace(text(declared)); wanted != strings.TrimSpace(c.live.Text(c.field)) {
		setting()(c, wanted)
	}
}

func volumeSize(c *check, declared any) {
	if c.declared.Get("backup_id") == nil { // A volume that is restored takes its backup's size.
		unrepairable("a volume cannot shrink, so declare its new size")(c, declared)
	}
}

func volumeType(c *check, declared any) {
	wanted, live := text(declared), c.live.Text(c.field)
	if heatapi.IsID(wanted) && wanted != live {
		wanted = c.get(cloudapi.VolumeTypes, wanted).Text("name")
	} else if wanted != live && c.where(cloudapi.VolumeTypes, "name", wanted) == nil {
		c.giveUp("no volume type has the declared name any more, so the volume's type may only have been renamed")
	}
	if wanted != live {
		c.differs(declared, live).whyNot = "Tenon does not retype a volume, since that may move its data"
	}
}

func readOnly(c *check, declared any) {
	live, _ := strconv.ParseBool(c.live.Map("metadata").Text("readonly"))
	if live == declared {
		return
	}
	if d := c.differs(declared, live); len(c.live.List("attachments")) > 0 {
		d.whyNot = "Cinder changes it only while the volume is detached"
	} else {
		d.fixWith(c.post("action", value.MapOf("os-update_readonly_flag", value.MapOf("readonly", declared))))
	}
}

// volumeImage goes by the name that the image had when it was copied.
func volumeImage(c *check, declared any) {
	copied := only(c.live.Map("volume_image_metadata"), "image_id", "image_name")
	if copied.Len() < 2 {
		c.giveUp("Cinder does not show which image it has")
	} else if copied.Get("image_id") != declared && copied.Get("image_name") != declared {
		c.differs(declared, copied.Get("image_name")).whyNot = needsReplacement
	}
}

var volumeAttachment = &kind{name: "OS::Cinder::VolumeAttachment", link: locateAttachment, uses: "instance_uuid volume_id mountpoint"}

func locateAttachment(c *check) {
	serverID, volumeID := c.declared.Text("instance_uuid"), c.declared.Text("volume_id")
	server, attachments := c.get(cloudapi.Servers, serverID), cloudapi.AttachmentsOf(serverID)
	if withField(server.Maps(attachedVolumes), "id", volumeID) != nil || c.whyUnchecked != nil || c.get(attachments, volumeID) != nil {
		return
	}
	c.isMissing = true
	switch volume := c.get(cloudapi.Volumes, volumeID); {
	case server == nil || volume == nil:
		c.absence.whyNot = endIsGone
	case len(volume.List("attachments")) > 0 && volume.Get("multiattach") != true:
		c.absence.whyNot = "another server is using its volume"
	default:
		// Heat's id for an attachment is the volume's, so its record stays true.
		wanted := only(value.MapOf("volumeId", volumeID, "device", c.declared.Get("mountpoint")), "volumeId", "device")
		c.absence.fixWith(inTurn(create(attachments, wanted), await(cloudapi.Volumes, volumeID, func(now *value.Map) bool {
			return now.Text("status") != "reserved" && !strings.HasSuffix(now.Text("status"), "ing")
		})), Attach)
	}
}
