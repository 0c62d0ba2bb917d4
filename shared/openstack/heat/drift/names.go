package drift

import (
	"cmp"
	"fmt"

	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/heatapi"
)

// idOf finds what a name meant when Heat resolved it. Objects may have been renamed by hand since then.
func (c *check) idOf(of cloudapi.Collection, nameOrID string) string {
	if nameOrID == "" || heatapi.IsID(nameOrID) {
		return nameOrID
	}
	if own := c.byName[question{topic{of, "name"}, nameOrID}]; len(own) == 1 {
		return own[0]
	}
	named := c.where(of, "name", nameOrID)
	if len(named) > 1 {
		named = withField(named, "project_id", cmp.Or(c.live.Text("project_id"), c.live.Text("tenant_id"), c.Cloud.ProjectID()))
	}
	// Neutron makes a project's default group only when it is first needed.
	isNewer := nameOrID != "default" && toTheSecond(first(named).Text("created_at")) > toTheSecond(max(c.CreatedAt, c.UpdatedAt))
	if len(named) != 1 || isNewer {
		c.giveUp(fmt.Sprintf("its %s is given by name, and that name may no longer belong to the one that Heat used", of.Noun))
	}
	return first(named).Text("id")
}

// nameOf returns the name of an object, or its id if it has none.
func (c *check) nameOf(of cloudapi.Collection, id string) string {
	return cmp.Or(first(c.where(of, "id", id)).Text("name"), id)
}
