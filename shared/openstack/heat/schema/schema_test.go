package schema

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
)

// reviewed lists, for each method, the classes whose own version of it was read and is allowed for in the plan.
var reviewed = map[string]string{
	"_needs_update":                "MistralExternalResource NoneResource RemoteStack StackResource UpdateWaitConditionHandle",
	"handle_update":                "SoftwareDeployment",
	"needs_replace":                "Port",
	"needs_replace_failed":         "CinderVolume NeutronResource Segment Server ServerGroup Workflow",
	"needs_replace_with_prop_diff": "ElasticIpAssociation RemoteStack Server TestResource",
	"needs_replace_with_tmpl_diff": "LaunchConfiguration",
	"prepare_for_replace":          "KeyPair Port Server",
	"get_reference_id": "AWSScalingPolicy ElasticIp ElasticIpAssociation KeyPair LaunchConfiguration LoadBalancer NestedStack " +
		"NeutronResource NovaFloatingIpAssociation RandomString RemoteStack S3Bucket SwiftContainer SwiftSignalHandle User " +
		"WaitConditionHandle Workflow",
}

func TestEveryOverrideWasReviewed(t *testing.T) {
	if len(Names()) < 200 {
		t.Fatalf("the table has only %d types", len(Names()))
	}
	for _, name := range Names() {
		if Shipped(name).Class == "" {
			t.Errorf("the line of %s cannot be read", name)
		}
		for _, override := range Shipped(name).Overrides {
			if class, method, _ := strings.Cut(override, "."); !slices.Contains(strings.Fields(reviewed[method]), class) {
				t.Errorf("%s has its own %s: read it, allow for it in the plan, and list it here", name, override)
			}
		}
	}
}

func TestARuleNamesOnlyWhatItsTypeHas(t *testing.T) {
	for name, rule := range rules() {
		kind := Shipped(name)
		if kind == nil {
			t.Fatalf("Heat has no type %s", name)
		}
		named := slices.Collect(maps.Keys(rule.Effects))
		for _, link := range slices.Concat(rule.GoesWith, rule.TakesAlong) {
			named = append(named, link.Property)
		}
		for property, policy := range rule.Policies {
			named = append(named, property, policy.Property)
		}
		for _, property := range named {
			if _, has := kind.Properties[property]; !has {
				t.Errorf("%s has no property %s", name, property)
			}
		}
	}
}

func TestSpellingsOfOneValueAreTypedAlike(t *testing.T) {
	for _, c := range []struct {
		kind, a, b string
		areSame    bool
	}{
		{"OS::Neutron::SecurityGroupRule", "port_range_min: 80", "port_range_min: '80'", true},
		{"OS::Neutron::SecurityGroupRule", "port_range_min: 80", "port_range_min: 81", false},
		{"OS::Neutron::Subnet", "network_id: a", "network: a", true},
		{"OS::Neutron::Subnet", "enable_dhcp: 'True'", "{}", true},
		{"OS::Nova::Server", "networks: [{uuid: a}]", "networks: [{network: a}]", true},
		{"OS::Nova::Server", "name: 1", "name: '1'", true},
		{"OS::Nova::Server", "key_name: null", "{}", false},
		{"OS::Heat::Value", "value: 1", "value: '1'", false},
	} {
		kind := Shipped(c.kind)
		if value.Equal(kind.Typed(valuetest.Map(c.a)), kind.Typed(valuetest.Map(c.b))) != c.areSame {
			t.Errorf("%s: %s and %s", c.kind, c.a, c.b)
		}
	}
}

func TestTypingLeavesItsArgumentAloneAndLosesNoProperty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	samples := valuetest.Map("all: [null, '', a, '1', 1.5, true, [], [a], [{uuid: a}], {}, {a: b}]").List("all")
	for _, name := range Names() {
		kind, given := Shipped(name), value.MapOf("undeclared", "kept")
		for _, property := range slices.Sorted(maps.Keys(kind.Properties)) {
			given.SetIf(random.IntN(2) == 0, property, samples[random.IntN(len(samples))])
		}
		before := string(value.JSON(given))
		if typed := kind.Typed(given); string(value.JSON(given)) != before || typed.Len() != len(kind.Properties)+1 {
			t.Errorf("%s makes %s of %s", name, value.JSON(typed), before)
		}
	}
}

func TestTheCloudsSchemaWins(t *testing.T) {
	port := Shipped("OS::Neutron::Port")
	port.Adopt(valuetest.Map("properties: {name: {type: string}, novel: {type: string, update_allowed: true}}"))
	if _, hasOldName := port.Properties["network_id"]; port.Properties["name"].UpdateAllowed || !port.Properties["novel"].UpdateAllowed || !hasOldName {
		t.Errorf("got %+v", port.Properties)
	}
}
