package drift

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

func flavorOf(server *value.Map) string { return server.Map("flavor").Text("original_name") }

func awaitsConfirmation(server *value.Map) bool { return server.Text("status") == "VERIFY_RESIZE" }

func flavor(c *check, declared any) {
	live, isPending := flavorOf(c.live), awaitsConfirmation(c.live)
	if live == declared && !isPending {
		return
	}
	flavors := c.all(cloudapi.Flavors)
	wanted := first(slices.Concat(withField(flavors, "id", declared), withField(flavors, "name", declared)))
	isSame := live == declared || live == wanted.Text("name")
	if wanted == nil && !isSame && withField(flavors, "name", live) == nil {
		c.giveUp("Nova lists neither its flavor nor the declared one, so Tenon cannot tell whether they are the same")
	}
	if isPending {
		live += " (not confirmed)"
	}
	switch {
	case isSame && !isPending:
	case isSame:
		c.differs(declared, live).fixWith(c.endResize("confirmResize"), Resize)
	case wanted == nil:
		c.differs(declared, live).whyNot = "Nova no longer lists the declared flavor"
	default: // A pending resize is reverted first, because a disk cannot shrink once it is confirmed.
		c.differs(declared, live).fixWith(inTurn(c.endResize("revertResize"), c.resizeTo(wanted), c.endResize("confirmResize")), Resize)
	}
}

func hasNoTask(server *value.Map) bool { return server.Get("OS-EXT-STS:task_state") == nil }

func (c *check) resizeTo(flavor *value.Map) action {
	return c.afterRereading(func(now *value.Map) action {
		if flavorOf(now) == flavor.Text("name") {
			return doNothing
		}
		return inTurn(c.post("action", value.MapOf("resize", value.MapOf("flavorRef", flavor.Text("id")))), await(c.collection, c.PhysicalID, hasNoTask))
	})
}

// endResize confirms or reverts a resize, if one is waiting for that.
func (c *check) endResize(how string) action {
	return c.afterRereading(func(now *value.Map) action {
		if !awaitsConfirmation(now) {
			return doNothing
		}
		return inTurn(c.post("action", value.MapOf(how, nil)), await(c.collection, c.PhysicalID, func(server *value.Map) bool {
			return hasNoTask(server) && !awaitsConfirmation(server)
		}))
	})
}
