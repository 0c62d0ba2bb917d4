package heatstackaction

import (
	"net/http"
	"testing"

	"tenon/shared/openstack/heat/heattest"
)

const (
	withNested = `{
		template: {heat_template_version: rocky, resources: {g: {type: member.yaml}, other: {type: OS::Heat::Value}}},
		files: {member.yaml: "{heat_template_version: rocky, resources: {'0': {type: OS::Heat::Value}}}"}}`
	listResources = `^GET .*/resources\?`
)

func TestSuspendPlansAgainIfTheResourcesChangeBeforeTheWrite(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", withNested)
		heat.Inject(listResources, 1, heattest.Reply(http.StatusOK, "resources: []"))
		out := heattest.Apply(t, &task{connection: heat}, "{name: web, action: suspend, prevent: [disrupt]}")
		heattest.Failed(t, out, false, "prevent forbids")
		heat.Wrote(t, "")
	})
}
