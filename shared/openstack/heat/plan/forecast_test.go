package plan_test

import (
	"strings"
	"testing"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/expression"
)

func TestAnOutputIsNewPresentOrUnknown(t *testing.T) {
	const (
		key     = "key: {type: OS::Heat::RandomString, properties: {salt: {get_param: p}}}"
		other   = "other: {type: OS::Heat::RandomString}"
		port    = "port: {type: OS::Neutron::Port, properties: {network: n}}, server: {type: OS::Nova::Server, properties: {networks: [{port: {get_resource: port}}]}}"
		address = "{get_attr: [server, first_address]}"
	)
	for _, c := range []struct{ before, added, output, present, want string }{
		{key, "", "{get_param: p}", "d", "e"},
		{"v: {type: OS::Heat::Value, properties: {value: true}}", "", "{get_attr: [v, value]}", "1", "1"},
		{other, "g: {type: OS::Heat::AutoScalingGroup, properties: {min_size: 1, max_size: 1, resource: {type: OS::Heat::None}}}", "{get_attr: [g, refs_map]}", "null", "U"},
		{"child: {type: child.yaml, properties: {p: {get_param: p}}}", "", "{get_attr: [child]}", "{out: d}", "{out: U}"},
		{key, "", "{get_attr: [key, value]}", "old", "U"},
		{other, "", "{get_attr: [other, value]}", "present", "present"},
		{other, "", "{list_join: ['-', [{get_param: p}, {get_attr: [other, value]}]]}", "d-read", "e-read"},
		{key + "," + other, "", "{a: {get_resource: key}, b: [{get_resource: other}]}", "{a: x, b: [kept]}", "{a: U, b: [kept]}"},
		{key, "", "{str_split: [a, {get_resource: key}]}", "[x, z]", "[U, U]"},
		{key, "", "{yaql: {expression: $.data, data: {get_param: p}}}", "[]", "[U]"},
		{key, "", "{yaql: {expression: $.data, data: 1}}", "1", "1"},
		{"child: {type: child.yaml, properties: {p: {get_param: p}}}", "", "{get_attr: [child, out]}", "d", "e"},
		{port, "group: {type: OS::Neutron::SecurityGroup}", address, "a", "a"},
		{port, "ip: {type: OS::Neutron::FloatingIP, properties: {port_id: {get_resource: port}}}", address, "a", "U"},
		{port, "group: {type: OS::Neutron::SecurityGroup}", "{get_attr: [port, status]}", "DOWN", "U"},
		{port, other, "{get_attr: [server, networks]}", "{private: [a]}", "{private: [U]}"},
		{port, "odd: {type: Cloud::Odd}", address, "a", "U"},
		{port, "odd: {type: Cloud::Odd}", "{get_resource: server}", "server", "server"},
	} {
		stored, wanted := stackOf("{"+c.before+"}", ""), stackOf("{"+c.before+","+c.added+"}", "parameters: {p: e}")
		outputs := valuetest.Map("out: {value: " + c.output + "}")
		stored.Top.Template.Set("outputs", outputs)
		wanted.Top.Template.Set("outputs", outputs)
		request, _ := updateOf(stored, wanted)
		request.Name, request.Outputs = "top", valuetest.Map("out: "+c.present)
		request.Cloud = cloud{attributes: valuetest.Map("other: {value: read}")}
		t.Run(c.output, func(t *testing.T) {
			got := request.Within(new(expression.Budget)).Outputs.Get("out")
			valuetest.Equal(t, got, strings.ReplaceAll(c.want, "U", "'"+placeholder.Text("top", "out")+"'"))
		})
	}
}

func TestAnUnknownInputAllowsForAnyValue(t *testing.T) {
	const resources = `{key: {type: OS::Heat::RandomString, properties: {salt: {get_param: p}}}, other: {type: OS::Heat::RandomString},
		pool: {type: OS::Heat::ResourceChain, properties: {resources: [OS::Heat::None, OS::Heat::None]}}}`
	unknown := placeholder.Text("net", "id")
	request, _ := updateOf(stackOf(resources, ""), stackOf(resources, "parameters: {p: 'x"+unknown+"'}"))
	expect(t, request, "key: none or update or replace")

	// The list keeps its present length, which the real one need not have.
	request.Wanted = stackOf(resources, "")
	request.Wanted.Top.Template.Map("resources").Map("pool").Set("properties", value.MapOf("resources", []any{unknown, unknown}))
	for _, step := range request.Steps() {
		if step.Name == "pool/1" && strings.Contains(step.Possible.String(), "delete") {
			return
		}
	}
	t.Errorf("no member may be deleted: %+v", request.Steps())
}
