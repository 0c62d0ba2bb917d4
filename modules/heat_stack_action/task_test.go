package heatstackaction

import (
	"fmt"
	"net/http"
	"testing"

	"tenon/shared/base/transport/transporttest"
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

func TestAFailedCheckNamesResourcesByTheirPaths(t *testing.T) {
	const reason = "Resource CHECK failed: ['NotFound: resources[0]: gone']"
	listing := func(top *heattest.Stack, statusOfOther string) transporttest.Fault {
		return heattest.Reply(http.StatusOK, fmt.Sprintf(`resources: [
			{resource_name: g, resource_status: CHECK_FAILED, links: [{rel: stack, href: /web/%s}, {rel: nested, href: /web-g/inner}]},
			{resource_name: '0', resource_status: CHECK_FAILED, links: [{rel: stack, href: /web-g/inner}]},
			{resource_name: other, resource_status: %s, links: [{rel: stack, href: /web/%[1]s}]}]`, top.ID, statusOfOther))
	}
	for statusOfOther, want := range map[string]string{"CHECK_COMPLETE": "resource g/0", "CHECK_FAILED": "resources g/0, other"} {
		heattest.Run(t, want, func(t *testing.T, heat *heattest.Heat) {
			web := heat.Add("web", withNested)
			heat.Inject("^POST .*/actions", 1, func(w http.ResponseWriter, _ func(http.ResponseWriter)) {
				web.SetStatus("CHECK_FAILED", reason)
				w.WriteHeader(http.StatusOK)
			})
			heat.Inject(listResources, heattest.Always, listing(web, statusOfOther))
			out := heattest.Apply(t, &task{connection: heat}, "{name: web, action: check}")
			heattest.Failed(t, out, true, "is CHECK_FAILED, because "+want+" failed: "+reason)
		})
	}
}
