package drift

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/heattest"
	"tenon/shared/openstack/heat/plan"
)

const someID = "11111111-2222-3333-4444-555555555555"

var everyAllowance = []Allowance{Remove, Resize, Attach, Recreate}

// declared returns a resource whose path is also its physical id.
func declared(path, kind string, properties *value.Map) plan.Declared {
	return plan.Declared{
		Resource: plan.Resource{Resource: heatapi.Resource{Name: path, PhysicalID: path}},
		Path:     path, Kind: "OS::" + kind, Types: []string{"OS::" + kind}, Properties: properties, Sources: properties,
		Interrupts: func() []engine.Subject { return nil },
	}
}

func find(t *testing.T, objects *value.Map, resources ...plan.Declared) (*Report, *heattest.Cloud) {
	t.Helper()
	cloud := &heattest.Cloud{Objects: objects}
	report, err := Finder{Cloud: cloud, Stack: &heatapi.Stack{}, Secrets: new(mask.Secrets)}.compare(t.Context(), resources)
	if err != nil {
		t.Fatal(err)
	}
	return report, cloud
}

// verdict is each resource's status, with the properties that differ and what their repair needs.
func verdict(report *Report) string {
	var words []string
	for _, r := range report.Resources {
		words = append(words, r.status())
		for _, d := range r.Differences {
			if words = append(words, d.Property); d.fixes == nil {
				words = append(words, "unrepairable")
			}
			words = append(words, needsOf(d.fixes)...)
		}
	}
	return strings.Join(words, " ")
}

func TestWhatCountsAsDrift(t *testing.T) {
	const ssh = "{direction: ingress, ethertype: IPv4, protocol: tcp, port_range_min: 22, port_range_max: 22}"
	for _, c := range []struct{ kind, declared, live, want string }{
		{"Neutron::Net", "{}", "name: any, admin_state_up: false, tags: [a]", ""},
		{"Neutron::Net", "name: a", "name: b", "modified name"},
		{"Neutron::Net", "name: ''", "name: b", ""},
		{"Neutron::Net", "admin_state_up: true", "admin_state_up: false", "modified admin_state_up"},
		{"Neutron::Net", "admin_state_up: false", "admin_state_up: true", "modified admin_state_up attach"},
		{"Neutron::Net", "tags: [a, b]", "tags: [b, a]", ""},
		{"Neutron::Net", "tags: [a]", "tags: [a, b]", "modified tags remove"},
		{"Neutron::Net", "{name: a, value_specs: {name: b}}", "name: b", ""},
		{"Neutron::Net", "qos_policy: gold", "name: a", "unchecked"},
		{"Neutron::Subnet", "gateway_ip: '2001:DB8:0::1'", "gateway_ip: '2001:db8::1'", ""},
		{"Neutron::Subnet", "gateway_ip: ''", "gateway_ip: 10.0.0.1", "modified gateway_ip attach"},
		{"Neutron::Subnet", "dns_nameservers: [1.1.1.1, 2.2.2.2]", "dns_nameservers: [2.2.2.2, 1.1.1.1]", "modified dns_nameservers"},
		{"Neutron::SecurityGroup", "rules: [" + ssh + "]", "security_group_rules: [" + ssh + ", {direction: egress, ethertype: IPv6}]", ""},
		{"Neutron::Subnet", "dns_nameservers: [1.1.1.1]", "dns_nameservers: [1.1.1.1, 2.2.2.2]", "modified dns_nameservers remove"},
		{
			"Neutron::Port", "{port_security_enabled: true, security_groups: [" + someID + "]}", "port_security_enabled: false",
			"modified port_security_enabled unrepairable security_groups unrepairable",
		},
		{"Neutron::Port", "allowed_address_pairs: [{ip_address: 10.0.0.1}]", "port_security_enabled: false", "modified allowed_address_pairs attach"},
		{"Neutron::Port", "security_groups: [web]", "security_groups: [" + someID + "]", "unchecked"},
		{"Neutron::Subnet", "host_routes: [{destination: a, nexthop: b}]", "host_routes: [{destination: a, nexthop: c}]", "modified host_routes"},
		{"Neutron::SecurityGroup", "rules: []", "security_group_rules: [{direction: egress, protocol: udp}]", "modified rules unrepairable"},
		{"Nova::Server", "{}", "status: SOFT_DELETED", "modified status unrepairable"},
		{"Neutron::SecurityGroup", "rules: [" + ssh + "]", "security_group_rules: []", "modified rules"},
		{"Neutron::SecurityGroup", "rules: []", "security_group_rules: [" + ssh + "]", "modified rules remove"},
		{"Nova::Server", "metadata: {n: 3}", "metadata: {n: '3'}, status: SHUTOFF", ""},
		{"Nova::Server", "flavor: '2'", "flavor: {original_name: small}", ""},
		{"Nova::Server", "flavor: small", "flavor: {original_name: large}", "modified flavor resize"},
		{"Nova::Server", "flavor: retired", "flavor: {original_name: small}", "modified flavor unrepairable"},
		{"Nova::Server", "flavor: '7'", "flavor: {original_name: retired}", "unchecked"},
		{"Nova::Server", "availability_zone: 'nova:host1'", "'OS-EXT-AZ:availability_zone': nova", ""},
		{"Nova::Server", "availability_zone: nova", "'OS-EXT-AZ:availability_zone': az2", "modified availability_zone unrepairable"},
		{"Cinder::Volume", "metadata: {a: b}", "metadata: {a: b, attached_mode: rw}", ""},
		{"Nova::Server", "metadata: {a: b}", "status: SHELVED_OFFLOADED", "modified metadata unrepairable"},
		{"Neutron::Subnet", "allocation_pools: []", "allocation_pools: [{start: a, end: b}]", ""},
		{"Neutron::Port", "device_owner: mine", "device_id: vm, device_owner: 'compute:nova'", ""},
		{"Neutron::Port", "device_owner: mine", "device_owner: theirs", "modified device_owner attach"},
		{"Cinder::Volume", `description: "folded\n"`, "description: folded", ""},
		{"Cinder::Volume", "size: 1", "size: 2", "modified size unrepairable"},
		{"Keystone::User", "{}", "name: a", "unchecked"},
	} {
		objects := valuetest.Map("{flavors: [{id: '2', name: small}], security_groups: [{id: new, name: web, created_at: '2030'}], default_security_group_rules: [], instanceActions: [{action: unshelve}]}")
		if k := kindCalled("OS::" + c.kind); k != nil {
			objects.Set(k.collection.ListKey, []any{valuetest.Map("{id: it, " + c.live + "}")})
		}
		if report, _ := find(t, objects, declared("it", c.kind, valuetest.Map(c.declared))); verdict(report) != c.want {
			t.Errorf("%s with %s, live %s: got %q, want %q", c.kind, c.declared, c.live, verdict(report), c.want)
		}
	}
}

func TestOnlyTheServicesOwnAnswerMakesAResourceMissing(t *testing.T) {
	net := declared("it", "Neutron::Net", value.MapOf())
	if report, _ := find(t, valuetest.Map("networks: []"), net); verdict(report) != missing || report.Unread != nil {
		t.Errorf("got %s and %v", verdict(report), report.Unread)
	}
	for _, k := range kinds() {
		it := declared("it", strings.TrimPrefix(k.name, "OS::"), valuetest.Map("{floatingip_id: a, instance_uuid: a, volume_id: a}"))
		if report, _ := find(t, value.MapOf(), it); verdict(report) != unchecked || report.Unread == nil {
			t.Errorf("%s: got %s and %v", k.name, verdict(report), report.Unread)
		}
	}
}

func TestNothingIsExtraWhileAPartOfTheStackIsUnseen(t *testing.T) {
	objects := valuetest.Map("{security_groups: [{id: it, security_group_rules: [{id: rule, protocol: tcp}]}], default_security_group_rules: []}")
	report, _ := find(t, objects, declared("it", "Neutron::SecurityGroup", valuetest.Map("rules: []")), plan.Unseen("remote/", "why"))
	valuetest.Equal(t, verdict(report), "unchecked unchecked")
}

func TestANameMeansTheStacksOwnObjectEvenIfThatWasRenamed(t *testing.T) {
	objects := valuetest.Map("{security_groups: [{id: ours, name: old}, {id: theirs, name: web}], ports: [{id: port, security_groups: [ours]}]}")
	group, port := declared("ours", "Neutron::SecurityGroup", valuetest.Map("name: web")), declared("port", "Neutron::Port", valuetest.Map("security_groups: [web]"))
	report, _ := find(t, objects, group, port)
	valuetest.Equal(t, report.Names(), "ours (name)")
}

func TestPortsOnOneNetworkAreNotMixedUp(t *testing.T) {
	const (
		items = "networks: [{network: " + someID + "}, {network: " + someID + ", port_extra_properties: {admin_state_up: false}}]"
		port  = "{id: %s, device_id: web, network_id: " + someID + ", admin_state_up: %t}, "
	)
	down, up, other := fmt.Sprintf(port, "a", false), fmt.Sprintf(port, "b", true), fmt.Sprintf(port, "c", true)
	for ports, want := range map[string]string{
		down + up: "", up + down: "", up + other: "modified networks unrepairable", down + up + other: "modified networks unrepairable",
	} {
		report, _ := find(t, valuetest.Map("{servers: [{id: web}], ports: ["+ports+"]}"), declared("web", "Nova::Server", valuetest.Map(items)))
		if verdict(report) != want {
			t.Errorf("%s: got %q, want %q", ports, verdict(report), want)
		}
	}
}

func TestARuleNeedsRecreateWhileAnythingElseIsMissing(t *testing.T) {
	objects := valuetest.Map("{security_groups: [{id: " + someID + "}], security_group_rules: [], routers: []}")
	rule := declared("rule", "Neutron::SecurityGroupRule", value.MapOf("security_group", someID))
	alone, _ := find(t, objects, rule)
	beside, _ := find(t, objects, rule, declared("router", "Neutron::Router", value.MapOf()))
	valuetest.Equal(t, []any{len(alone.Recreatable(nil)), len(beside.Recreatable(nil))}, "[1, 0]")
}

func TestAnUnknownValueIsNeverSent(t *testing.T) {
	address := declared("it", "Neutron::FloatingIP", value.MapOf("port_id", "port", "fixed_ip_address", &expression.Unknown{}))
	report, _ := find(t, valuetest.Map("floatingips: [{id: it}]"), address)
	valuetest.Equal(t, verdict(report), unchecked)
}

func TestOneListCoversManyResources(t *testing.T) {
	var resources []plan.Declared
	var objects []any
	for i := range 250 {
		id := fmt.Sprint(i)
		objects = append(objects, value.MapOf("id", id, "name", "a"))
		resources = append(resources, declared(id, "Neutron::Port", value.MapOf("name", "a")), declared(id, "Nova::Server", value.MapOf("name", "a")))
	}
	report, cloud := find(t, value.MapOf("ports", objects, "servers", objects), resources...)
	valuetest.Equal(t, []any{report.asDeclared, len(cloud.Reads)}, "[500, 4]")
}

func TestAValueInASecretsPlaceIsMasked(t *testing.T) {
	web := declared("web", "Nova::Server", valuetest.Map("metadata: {token: first-secret, role: web}"))
	web.Sources = value.MapOf("metadata", value.MapOf("token", &expression.Unknown{}, "role", "web"))
	report, _ := find(t, valuetest.Map("servers: [{id: web, status: ACTIVE, metadata: {token: second-secret, copy: third-secret, role: db}}]"), web)
	change := report.NewRepair(everyAllowance, nil, nil).Change()
	for _, shown := range []string{report.Table(), string(value.JSON([]any{new(mask.Secrets).Value(report.Result()), change.Old, change.New}))} {
		if strings.Contains(shown, "-secret") || !strings.Contains(shown, `"db"`) {
			t.Errorf("got %s", shown)
		}
	}
}

func TestARepairDoesOnlyWhatIsAllowed(t *testing.T) {
	for allowed, want := range map[string]string{
		"":       `POST servers/web/metadata {"metadata": {"a": "1"}}`,
		"remove": `POST servers/web/metadata {"metadata": {"a": "1"}}, DELETE servers/web/metadata/b%2Fc {}`,
	} {
		report, cloud := find(t, valuetest.Map("servers: [{id: web, status: ACTIVE, metadata: {b/c: '2'}}]"), declared("web", "Nova::Server", valuetest.Map("metadata: {a: '1'}")))
		repair := report.NewRepair(strings.Fields(allowed), nil, nil)
		if err := repair.applyTo(writable(t), report.Resources[0]); err != nil || strings.Join(cloud.Writes, ", ") != want {
			t.Errorf("with %q, got %v and %v", allowed, cloud.Writes, err)
		}
		if steps, left := repair.Steps(), repair.Left(); len(steps) != len(cloud.Writes) || (left == "") != (allowed == Remove) {
			t.Errorf("with %q, the steps are %v, and %q is left", allowed, steps, left)
		}
	}
}

func TestAPartialRepairDoesNotShowTheExtraItemsAsRemoved(t *testing.T) {
	live := "servers: [{id: web, status: ACTIVE, metadata: {role: db, own: x}, tags: [own]}]"
	report, _ := find(t, valuetest.Map(live), declared("web", "Nova::Server", valuetest.Map("{metadata: {role: web}, tags: [a]}")))
	repair := report.NewRepair(nil, nil, nil)
	valuetest.Equal(t, repair.Change().Old, "web: {metadata: {role: db}, tags: [own]}")
	valuetest.Equal(t, repair.Change().New, "web: {metadata: {role: web}, tags: [a, own]}")
	if left := repair.Left(); strings.Count(left, "the extra items in") != 2 {
		t.Errorf("%q is left", left)
	}
}

func TestARepairLeavesToTheUpdateWhatThatChanges(t *testing.T) {
	report, _ := find(t, valuetest.Map("networks: [{id: net, name: b}]"), declared("net", "Neutron::Net", value.MapOf("name", "a")))
	for property, isLeft := range map[string]bool{"name": true, "tags": false} {
		update := []engine.Step{{Name: "net", Possible: engine.Update, Properties: map[string]bool{property: true}}}
		report.Explain(update, nil)
		if report.NewRepair(nil, nil, update).IsEmpty() != isLeft || (update[0].Overwrites != nil) != isLeft {
			t.Errorf("for an update of %s, got %+v", property, update[0])
		}
	}
	unsure := []engine.Step{{Name: "net", Possible: engine.None | engine.Update, Properties: map[string]bool{"name": false}}}
	if left := report.NewRepair(nil, nil, unsure).Left(); !strings.Contains(left, "run the task again") {
		t.Errorf("got %q", left)
	}
}

func TestAnItemThatIsAddedDuringARepairIsKept(t *testing.T) {
	report, cloud := find(t, valuetest.Map("networks: [{id: net, tags: []}]"), declared("net", "Neutron::Net", valuetest.Map("tags: [a]")))
	cloud.Objects = valuetest.Map("networks: [{id: net, tags: [late]}]")
	if err := report.NewRepair(nil, nil, nil).applyTo(writable(t), report.Resources[0]); err != nil {
		t.Fatal(err)
	}
	valuetest.Equal(t, cloud.Writes[0], `'PUT networks/net/tags {"tags": ["a", "late"]}'`)
}

func TestAnAttachmentWithoutAnAnswerIsNotRepeated(t *testing.T) {
	objects := valuetest.Map("{servers: [{id: web}], ports: [], networks: [{id: " + someID + "}]}")
	report, cloud := find(t, objects, declared("web", "Nova::Server", valuetest.Map("networks: [{network: "+someID+"}]")))
	cloud.OnWrite = func(cloudapi.Write) error { return transport.ErrUnconfirmed }
	if err := report.NewRepair(everyAllowance, nil, nil).applyTo(writable(t), report.Resources[0]); err == nil || errors.Is(err, transport.ErrUnconfirmed) {
		t.Errorf("got %v", err)
	}
}

func TestARuleNeedsRecreateIfItsUpdateDoesMore(t *testing.T) {
	rule := []*Resource{{Declared: plan.Declared{Path: "web/rule"}}}
	own := []engine.Step{{Name: "web", Possible: engine.Update}, {Name: "web/rule", Possible: engine.Add}}
	renamed, replaced := engine.Step{Name: "db", Possible: engine.Update}, engine.Step{Name: "db", Possible: engine.Replace}
	valuetest.Equal(t, []any{
		OnlyRecreates(own, nil, rule), OnlyRecreates(append(own, renamed), []engine.Step{renamed}, rule),
		OnlyRecreates(append(own, renamed), nil, rule), OnlyRecreates(append(own, replaced), []engine.Step{renamed}, rule),
	}, "[true, true, false, false]")
}

func writable(t *testing.T) context.Context {
	return transport.AllowWrites(t.Context(), new(transport.Ledger))
}
