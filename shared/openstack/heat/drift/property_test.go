package drift

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/schema"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestPairsFindsAsManyAsTryingEveryWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	items := func() (all []*value.Map) {
		for range random.IntN(6) {
			all = append(all, value.MapOf("letters", pick(random, "a", "b", "c", "ab", "bc", "abc")))
		}
		return all
	}
	fits := func(a, b *value.Map) bool { return strings.ContainsAny(a.Text("letters"), b.Text("letters")) }
	var most func(wanted, live []*value.Map) int
	most = func(wanted, live []*value.Map) int {
		if len(wanted) == 0 {
			return 0
		}
		best := most(wanted[1:], live)
		for i, candidate := range live {
			if fits(wanted[0], candidate) {
				best = max(best, 1+most(wanted[1:], slices.Concat(live[:i], live[i+1:])))
			}
		}
		return best
	}
	for range 500 {
		wanted, live := items(), items()
		if lacking, extra := pairUp(wanted, live, fits); len(wanted)-len(lacking) != most(wanted, live) || len(live)-len(extra) != most(wanted, live) {
			t.Fatalf("%s and %s leave %d and %d", value.JSON(value.ListOf(wanted)), value.JSON(value.ListOf(live)), len(lacking), len(extra))
		}
	}
}

func TestTwoRulesAreEqualExactlyIfTheyMeanTheSame(t *testing.T) {
	// Each field has some meanings, and each meaning some spellings.
	spellings := map[string][][]any{
		"direction":        {{"ingress"}, {"egress"}},
		"protocol":         {{"tcp", "TCP", "6", value.Int(6)}, {"udp", "17"}, {nil, "any", "0"}},
		"port_range_min":   {{value.Int(22), "22"}, {value.Int(23)}, {nil}},
		"remote_ip_prefix": {{nil, "0.0.0.0/0"}, {"10.0.0.0/8", "10.1.2.3/8"}, {"10.0.0.1", "10.0.0.1/32"}},
	}
	random := rand.New(rand.NewPCG(2, 2))
	draw := func() (rule *value.Map, meaning string) {
		rule = value.MapOf("ethertype", "IPv4")
		for _, field := range ruleFields {
			if meanings := spellings[field]; meanings != nil {
				i := random.IntN(len(meanings))
				rule.Set(field, pick(random, meanings[i]...))
				meaning += fmt.Sprint(i)
			}
		}
		return rule, meaning
	}
	for range 5000 {
		a, meaningOfA := draw()
		if b, meaningOfB := draw(); (ruleKey(a) == ruleKey(b)) != (meaningOfA == meaningOfB) {
			t.Fatalf("%s and %s", value.JSON(a), value.JSON(b))
		}
	}
}

func TestAListHasDriftedExactlyIfItsItemsDiffer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	some := func() (items []any) {
		for _, i := range random.Perm(4)[:random.IntN(5)] {
			items = append(items, fmt.Sprint(i))
		}
		return items
	}
	for range 300 {
		wanted, live := some(), some()
		want := "modified tags remove"
		if !slices.ContainsFunc(live, func(item any) bool { return !slices.Contains(wanted, item) }) {
			want = map[bool]string{false: "modified tags"}[len(live) == len(wanted)]
		}
		objects := value.MapOf("networks", []any{value.MapOf("id", "it", "tags", live)})
		if report, _ := find(t, objects, declared("it", "Neutron::Net", value.MapOf("tags", wanted))); verdict(report) != want {
			t.Fatalf("%v against %v: got %q, want %q", wanted, live, verdict(report), want)
		}
	}
}

func TestEveryKindNamesPropertiesThatHeatHas(t *testing.T) {
	for _, k := range kinds() {
		for _, name := range append(comparedProperties(k.name), strings.Fields(k.ignored)...) {
			if _, isDeclared := schema.Shipped(k.name).Properties[name]; !isDeclared {
				t.Errorf("%s has no property %s", k.name, name)
			}
		}
	}
}
