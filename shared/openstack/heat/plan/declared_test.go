package plan_test

import (
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
)

// declaredIn returns the resource "web" of a stack.
func declaredIn(resources string, mayLag bool, applied string) plan.Declared {
	in := stackOf(resources, "")
	current, _ := created(in)
	current.MayLag = mayLag
	compared := func(string) []string { return []string{"metadata", "name"} }
	for _, d := range (plan.Survey{Current: current, Stored: in, Compared: compared, Cloud: cloud{applied: valuetest.Map(applied)}}).Declared() {
		if d.Path == "web" {
			return d
		}
	}
	panic("there is no resource web")
}

func TestNoDefaultIsDeclared(t *testing.T) {
	const networks = "networks: [{port_extra_properties: {mac_address: a}}]"
	valuetest.Equal(t, declaredIn("web: {type: OS::Nova::Server, properties: {name: null, "+networks+"}}", false, "{}").Properties, networks)
}

func TestAValueFromAnOlderTemplateMayBeASecret(t *testing.T) {
	d := declaredIn("web: {type: OS::Nova::Server, properties: {name: a, metadata: {}}}", true, "web: {name: a, metadata: {token: old}}")
	sources := d.Sources.(*value.Map)
	valuetest.Equal(t, []any{d.Properties.Get("metadata"), sources.Get("name"), expression.IsPublic(sources.Get("metadata"))}, "[{token: old}, a, false]")
}

func TestOnlyAnAddressIsKnownToHoldNoSecret(t *testing.T) {
	for attribute, isPublic := range map[string]bool{"first_address": true, "os_collect_config": false, "console_urls": false, "show": false} {
		d := declaredIn("{db: {type: OS::Nova::Server}, web: {type: OS::Nova::Server, properties: {name: {get_attr: [db, "+attribute+"]}}}}", false, "web: {name: a}")
		if expression.IsPublic(d.Sources) != isPublic || d.Properties.Text("name") != "a" {
			t.Errorf("%s gives %+v", attribute, d)
		}
	}
}

func TestToRecreateAMissingServerDisruptsOnlyOthers(t *testing.T) {
	const layout = "web: {type: OS::Nova::Server, properties: {networks: [{floating_ip: "
	for address, disrupts := range map[string]bool{"own": false, "anothers": true} {
		request, _ := updateOf(stackOf(layout+"own}]}}", ""), stackOf(layout+address+"}]}}", ""))
		request.Current = request.Current.WithMissing([]heatapi.Resource{{Name: "web", StackID: "top"}})
		if step := request.Steps()[0]; step.Disrupts != disrupts || step.Warning != "" {
			t.Errorf("got %+v", step)
		}
	}
}
