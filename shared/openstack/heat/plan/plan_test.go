package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

const imageID = "11111111-2222-3333-4444-555555555555"

func TestWhatAChangeDoesToOneResource(t *testing.T) {
	for _, c := range []struct{ kind, before, after, want string }{
		{"Nova::Server", "name: a", "name: a", ""},
		{"Nova::Server", "name: a", "name: b", "it: update"},
		{"Nova::Server", "flavor: small", "flavor: large", "it: update (downtime)"},
		{"Nova::Server", "flavor: small", "flavor: large, flavor_update_policy: REPLACE", "it: replace"},
		{"Nova::Server", "flavor: small, flavor_update_policy: REPLACE", "flavor: large", "it: update (downtime)"},
		{"Nova::Server", "user_data: a, user_data_update_policy: IGNORE", "user_data: b", "it: replace"},
		{"Nova::Server", "user_data: a", "user_data: b, user_data_update_policy: IGNORE", "it: update"},
		{"Nova::Server", "image: debian", "image: other", "it: replace"},
		{"Nova::Server", "image: debian", "image: " + imageID, "it: update"},
		{"Nova::Server", "image: unlisted", "image: " + imageID, "it: update or replace"},
		{"Nova::Server", "networks: [{network: a}]", "networks: [{network: a}, {network: b}]", "it: update"},
		{"Nova::Server", "networks: [{network: a}, {network: b}]", "networks: [{network: a}]", "it: update (downtime)"},
		{"Nova::Server", "key_name: a", "key_name: b", "it: replace"},
		{"Neutron::Port", "replacement_policy: REPLACE_ALWAYS", "replacement_policy: REPLACE_ALWAYS", "it: replace"},
		{"Neutron::Subnet", "network_id: a", "network: a", "it: update"},
		{"Neutron::SecurityGroupRule", "port_range_min: 80", "port_range_min: '80'", "it: update"},
		{"Cinder::Volume", "size: 10", "size: 20", "it: update"},
		{"Cinder::Volume", "size: 10", "size: 5", "it: update (fails)"},
		{"Cinder::Volume", "size: 10", "size: 10, backup_id: b", "it: replace"},
		{"Keystone::User", "email: a", "email: b", "it: update or replace"},
		{"Vendor::Thing", "a: 1", "a: 2", "it: update or replace"},
	} {
		t.Run(c.kind+" "+c.after, func(t *testing.T) {
			const layout = "it: {type: OS::%s, properties: {%s}}"
			request, _ := updateOf(stackOf(fmt.Sprintf(layout, c.kind, c.before), ""), stackOf(fmt.Sprintf(layout, c.kind, c.after), ""))
			request.Cloud = cloud{
				ids:        value.MapOf("debian", imageID, "small", "1", "large", "2"),
				attributes: valuetest.Map("it: {id: it, size: 10, attachments_list: []}"),
			}
			expect(t, request, c.want)
		})
	}
}

func TestWhatAChangeDoesToOtherResources(t *testing.T) {
	const (
		port     = "port: {type: OS::Neutron::Port, properties: {%s}}\n"
		reader   = "reader: {type: OS::Heat::RandomString, properties: {salt: %s}}\n"
		group    = "g: {type: OS::Heat::ResourceGroup, properties: {%s, resource_def: {type: OS::Heat::RandomString, properties: {salt: %s}}}}"
		subnet   = "subnet: {type: OS::Neutron::Subnet, deletion_policy: Retain, properties: {network: {yaql: {expression: $.data, data: 1}}}}"
		inVPC    = "subnet: {type: OS::Neutron::Subnet, properties: {network: vpc}}"
		link     = "ri: {type: OS::Neutron::RouterInterface, properties: {port: {get_resource: port}}}\n"
		noted    = "note: {type: OS::Heat::Value, metadata: {port: {get_resource: port}}}"
		awsGroup = "sg: {type: AWS::EC2::SecurityGroup, properties: {SecurityGroupIngress: [{FromPort: %d}]}}\nrule: {type: OS::Neutron::SecurityGroupRule}"
		volume   = "root: {type: OS::Cinder::Volume}\n"
		server   = "db: {type: OS::Nova::Server, properties: {block_device_mapping_v2: [{volume_id: {get_resource: root}, delete_on_termination: %t}]}}"
	)
	f := fmt.Sprintf
	address, id := f(reader, "{get_attr: [port, fixed_ips, 0, ip_address]}"), f(reader, "{get_resource: port}")
	for name, c := range map[string]struct{ before, after, want string }{
		"an attribute that stays":    {f(port, "name: a") + address, f(port, "name: b") + address, "port: update"},
		"an attribute that moves":    {f(port, "") + address, f(port, "fixed_ips: [{ip_address: x}]") + address, "port: update (downtime), reader: none or update or replace"},
		"a new id":                   {f(port, "network: a") + id, f(port, "network: b") + id, "port: replace, reader: replace"},
		"a retained resource":        {"v: {type: OS::Cinder::Volume, deletion_policy: Retain}", "{}", "v: retain"},
		"an external resource":       {"v: {type: OS::Cinder::Volume, external_id: a}", "{}", "v: retain"},
		"another external id":        {"v: {type: OS::Cinder::Volume, external_id: a}", "v: {type: OS::Cinder::Volume, external_id: b}", "v: update (fails)"},
		"a volume that goes along":   {volume + f(server, true), volume, "root: delete, db: delete"},
		"a volume that stays":        {volume + f(server, false), volume, "db: delete"},
		"null to a template":         {"n: {type: child.yaml}", "n: {type: child.yaml, properties: {p: null}}", "n: update, n/secret: replace"},
		"a subnet that goes along":   {"net: {type: OS::Neutron::Net}\n" + subnet, "{}", "net: delete, subnet: retain or delete"},
		"a port that goes along":     {f(port, "") + link, f(port, ""), "port: delete, ri: delete"},
		"one object under two names": {volume + "twin: {type: OS::Cinder::Volume, external_id: root}", "twin: {type: OS::Cinder::Volume, external_id: root}", "twin: delete, root: delete"},
		"an address taken over":      {"{}", "a: {type: OS::Neutron::FloatingIPAssociation, properties: {floatingip_id: old}}", "a: add (downtime)"},
		"an address for a server":    {"{}", "vm: {type: OS::Nova::Server, properties: {networks: [{floating_ip: old}]}}", "vm: add (downtime)"},
		"a route that is added":      {"{}", "r: {type: OS::Neutron::ExtraRoute}", "r: add (downtime)"},
		"an unknown type on a port":  {f(port, ""), f(port, "") + "x: {type: Vendor::Plug, properties: {to: {get_resource: port}}}", "x: add (downtime)"},
		"a subnet in a VPC":          {"vpc: {type: AWS::EC2::VPC}\n" + inVPC, inVPC, "subnet: none or delete, vpc: delete"},
		"a rule in an AWS group":     {f(awsGroup, 22), f(awsGroup, 23), "sg: update or replace, rule: none or delete"},
		"a subnet on another router": {f(port, "") + link, f(port, "") + link + "a: {type: AWS::EC2::SubnetRouteTableAssociation}", "port: none or delete, ri: none or delete, a: add (downtime)"},
		"metadata with a new id":     {f(port, "network: a") + noted, f(port, "network: b") + noted, "port: replace, note: none or update"},
		"a flag that only Nova has":  {volume + "vm: {type: OS::Nova::Server}", volume, "root: delete, vm: delete"},
		"a type with a like name":    {"it: {type: OS::Nova::Server}", "it: {type: OS::Nova::ServerGroup}", "it: replace"},
		"a negative size":            {"{}", "g: {type: OS::Heat::InstanceGroup, properties: {Size: -1}}", "g: add, g/*: none or add"},
		"a smaller group":            {f(group, "count: 2", "a"), f(group, "count: 1", "b"), "g: update, g/0: replace, g/1: delete"},
		"a member by name":           {f(group, "count: 2", "a"), f(group, "count: 1, removal_policies: [{resource_list: ['0']}]", "a"), "g: update, g/0: delete"},
		"a group of unknown size":    {f(group, "count: 1", "a"), f(group, "count: {yaql: {expression: '1'}}", "b"), "g: update, g/0: replace or delete, g/*: none or add"},
	} {
		t.Run(name, func(t *testing.T) {
			request, _ := updateOf(stackOf(c.before, ""), stackOf(c.after, ""))
			request.Cloud = cloud{attributes: valuetest.Map(`{g: {removed_rsrc_list: []}, vm: {"os-extended-volumes:volumes_attached": [{id: root, delete_on_termination: true}]}}`), ids: value.MapOf("port", "port", "vpc", "vpc"), rules: []*value.Map{value.MapOf("id", "rule")}}
			expect(t, request, c.want)
		})
	}
}

func TestStateCountsAlthoughTheInputsAreTheSame(t *testing.T) {
	in := stackOf("n: {type: child.yaml, properties: {p: new}}", "")
	request, resources := updateOf(in, in)
	expect(t, request, "")

	resources["n/secret"].Status = "CHECK_FAILED"
	expect(t, request, "n: update, n/secret: replace")

	resources["n/secret"].Status, request.Current.MayLag = "CREATE_COMPLETE", true
	for applied, want := range map[string]string{
		"{n: {p: new}, n/secret: {salt: new}}": "",
		"{n: {p: new}, n/secret: {salt: old}}": "n: update, n/secret: replace",
		"{n: {p: new}}":                        "n: none or update, n/secret: none or update or replace",
	} {
		request.Cloud = cloud{applied: valuetest.Map(applied)}
		expect(t, request, want)
	}
}

func TestAResourceThatHeatDoesNotListMayBeAnything(t *testing.T) {
	in := stackOf("v: {type: OS::Cinder::Volume}", "")
	request, _ := updateOf(in, stackOf("{}", ""))
	request.Current.MayLag = true
	delete(request.Current.Resources, "v")
	expect(t, request, "*: none or update or add or replace or delete")
}

func TestARuleForAServerCoversWhatIsJoinedToIt(t *testing.T) {
	const servers = "db: {type: OS::Nova::Server}\nweb: {type: OS::Nova::Server}\n"
	for joined, want := range map[string]string{
		"{type: AWS::EC2::VolumeAttachment, properties: {InstanceId: {get_resource: db}}}":        "db",
		"{type: AWS::EC2::EIP, properties: {InstanceId: {get_resource: db}}}":                     "db",
		"{type: OS::Cinder::VolumeAttachment, properties: {instance_uuid: {get_resource: db}}}":   "db",
		"{type: OS::Cinder::VolumeAttachment, properties: {instance_uuid: {yaql: {data: a}}}}":    "*",
		"{type: OS::Neutron::FloatingIPAssociation, properties: {port_id: made-for-some-server}}": "*",
	} {
		request, _ := updateOf(stackOf(servers+"link: "+joined, ""), stackOf(servers, ""))
		var names []string
		for _, subject := range request.Steps()[0].Interrupts {
			names = append(names, subject.Name)
		}
		if got := strings.Join(value.Distinct(names), ""); got != want {
			t.Errorf("%s interrupts %q, and not %q", joined, got, want)
		}
	}
}

func TestAStepKnowsTheTypeThatAResourceHad(t *testing.T) {
	const resources = "db: {type: My::Db}"
	request, _ := updateOf(stackOf(resources, "resource_registry: {My::Db: OS::Cinder::Volume}"), stackOf(resources, "resource_registry: {My::Db: OS::Heat::None}"))
	if step := request.Steps()[0]; step.Possible != engine.Replace || !slices.Contains(step.OtherTypes, "OS::Cinder::Volume") {
		t.Errorf("got %+v", step)
	}
}

func TestAMappingForOneResourceMaySpreadToOthersOfItsType(t *testing.T) {
	const resources = "{scratch: {type: OS::Cinder::Volume}, data: {type: OS::Cinder::Volume}, port: {type: OS::Neutron::Port}}"
	request, _ := updateOf(stackOf(resources, ""), stackOf(resources, "resource_registry: {resources: {scratch: {OS::Cinder::Volume: OS::Heat::None}}}"))
	expect(t, request, "scratch: replace, data: none or update or replace")
}

func TestAGroupsOwnRulesDeleteTheOthers(t *testing.T) {
	const layout = "sg: {type: OS::Neutron::SecurityGroup, properties: {rules: [{protocol: %s}]}}\nrule: {type: OS::Neutron::SecurityGroupRule}"
	request, _ := updateOf(stackOf(fmt.Sprintf(layout, "tcp"), ""), stackOf(fmt.Sprintf(layout, "udp"), ""))
	expect(t, request, "sg: update, sg/*: none or delete")
	request.Cloud = cloud{rules: valuetest.Map(`rules: [
		{id: own, direction: ingress, ethertype: IPv4, protocol: tcp}, {id: rule, protocol: icmp}, {id: foreign, protocol: gre}]`).Maps("rules")}
	expect(t, request, "sg: update, sg/(rule foreign): delete, rule: delete")
}

func TestThePreview(t *testing.T) {
	const layout = "secret: {type: OS::Heat::RandomString, properties: {salt: {get_param: p}}}\nnote: {type: OS::Heat::Value, properties: {value: %s}}"
	request, resources := updateOf(stackOf(fmt.Sprintf(layout, "a"), ""), stackOf(fmt.Sprintf(layout, "b"), "parameters: {p: x}"))
	request.Stored.Environment = value.MapOf(template.Parameters, value.MapOf("p", template.Unseen{}))
	expect(t, request, "secret: none or update or replace, note: update")

	request.Preview = plan.NewPreview(heatapi.Preview{Unchanged: []heatapi.Resource{{Name: "secret", StackID: "top"}}})
	expect(t, request, "note: update")

	resources["secret"].Status = "UPDATE_IN_PROGRESS"
	expect(t, request, "secret: none or update or replace, note: update")

	request.Preview = plan.Preview{IsMissing: true}
	expect(t, request, "secret: none or update or replace, note: update or replace")
}

func TestAStackThatCannotBeSeenIntoMayLoseAnything(t *testing.T) {
	in := stackOf("app: {type: OS::Heat::Stack, properties: {template: {get_file: child.yaml}}}", "")
	request, _ := updateOf(in, in)
	expect(t, request, "app: none or update, app/*: none or update or add or replace or delete")
}

func TestAReferenceToAResourceThatAnUnknownConditionLeavesOut(t *testing.T) {
	in := stackOf(`{port: {type: OS::Neutron::Port, condition: c}, user: {type: OS::Heat::Value, properties: {value: {if: [c, {get_resource: port}, a]}}}}`, "")
	in.Top.Template.Set("conditions", valuetest.Map("c: {yaql: {expression: 'false'}}"))
	request, _ := updateOf(in, in)
	delete(request.Current.Resources, "port")
	expect(t, request, "")
}

// Each of these reads parameter p in a way that is hard or impossible to evaluate, and that Heat's preview misses.
func TestNoWayOfReadingAValueHidesAReplacement(t *testing.T) {
	const (
		source = "v: {type: OS::Heat::Value, properties: {value: {k: {get_param: p}}}}\n"
		secret = "s: {type: OS::Heat::RandomString, properties: {salt: %s}}\n"
		group  = "n: {type: OS::Heat::ResourceGroup, properties: {count: 1, resource_def: %s}}"
	)
	f := fmt.Sprintf
	for resources, path := range map[string]string{
		f(secret, "{get_param: [p, 0]}"):                                                             "s",
		f(secret, "{yaql: {expression: $.data, data: {get_param: p}}}"):                              "s",
		source + f(secret, "{get_attr: [v, value, k]}"):                                              "s",
		f(secret, "{get_attr: [n, out]}") + "n: {type: child.yaml, properties: {p: {get_param: p}}}": "s",
		source + "n: {type: child.yaml, properties: {p: {get_attr: [v, value, k]}}}":                 "n/secret",
		f(group, "{type: child.yaml, properties: {map_merge: [{p: {get_param: p}}, {}]}}"):           "n/0/secret",
		f(group, "{type: child.yaml, properties: {yaql: {data: {get_param: p}}}}"):                   "n/0/secret",
		f(group, "{map_merge: [{type: child.yaml}, {properties: {p: {get_param: p}}}]}"):             "n/0/secret",
	} {
		one := stackOf(resources, "parameters: {p: one}")
		request, _ := updateOf(one, stackOf(resources, "parameters: {p: two}"))
		if steps := request.Steps(); !slices.ContainsFunc(steps, func(s engine.Step) bool { return s.Name == path && s.Possible.Has(engine.Replace) }) {
			t.Errorf("%s: %s is not replaced in %v", strings.TrimSpace(resources), path, steps)
		}
		request.Wanted = one
		expect(t, request, "")
	}
}
