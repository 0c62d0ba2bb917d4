package plan

import (
	"cmp"
	"fmt"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/registry"
	"tenon/shared/openstack/heat/schema"
)

// scalingNames has the names that a scaling group gives its properties. A group with no limits has none for them.
type scalingNames struct{ desired, least, most, member string }

var scalingGroups = map[string]scalingNames{
	schema.ScalingGroup:                  {"desired_capacity", "min_size", "max_size", "resource"},
	"AWS::AutoScaling::AutoScalingGroup": {"DesiredCapacity", "MinSize", "MaxSize", "LaunchConfigurationName"},
	"OS::Heat::InstanceGroup":            {desired: "Size", member: "LaunchConfigurationName"},
}

func (k kind) isScalingGroup() bool { return !k.isTemplate() && scalingGroups[k.Name].member != "" }

// oldestFirst lists a scaling group's members in the order in which Heat removes them, with failed ones first.
func (st *stackNode) oldestFirst() []string {
	rank := func(name string) string {
		r := st.current.Resources[name]
		return fmt.Sprint(!hasFailed(r), r.CreatedAt, " ", name)
	}
	return slices.SortedFunc(slices.Values(st.existingNames()), func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
}

// rolls tells whether the update gives a scaling group's members a new definition.
func (n *resourceNode) rolls(st *stackNode) truth {
	if st != n.child || !n.new.is(schema.ScalingGroup) && !n.new.fields.Has("update_policy") {
		return no
	}
	return n.changes.of(scalingGroups[n.new.Name].member)
}

// scalingMembership is membership for a scaling group. Every update resizes it to its desired capacity, however far
// it has scaled since. New members get random names.
func (n *resourceNode) scalingMembership(st *stackNode) *membership {
	names, existing := scalingGroups[n.new.Name], st.oldestFirst()
	why := cmp.Or(n.explainProperties(names.desired, names.least, names.most), "the group goes back to its "+names.desired)
	size, isKnown := n.capacity(names, st)
	if !isKnown || st == n.child && st.old.Template == nil {
		return &membership{unsure: existing, mayHaveOthers: true, why: why + " " + unknownNote("the group's members")}
	}
	if n.rolls(st) != no && len(existing) > 0 {
		extra, isKnown := n.surge(n.wanted("rolling_updates"), min(size, len(existing)))
		if extra > 0 || !isKnown || !n.new.is(schema.ScalingGroup) {
			// It adds a member, and then removes the oldest.
			why := "a rolling update that keeps members in service, for " + n.explainProperty(names.member)
			return &membership{unsure: append(existing, newMembers(size)...), areExchanged: true, why: why}
		}
		if size < len(existing) || hasFailed(st.current.Resources[existing[0]]) { // Which are the oldest changes as it rolls.
			return &membership{unsure: append(existing, newMembers(size-1)...), why: why + ", in a rolling update"}
		}
	}
	return &membership{sure: append(existing[max(0, len(existing)-size):], newMembers(size-len(existing))...), why: why}
}

func (n *resourceNode) capacity(names scalingNames, st *stackNode) (size int, isKnown bool) {
	size, isKnown = n.size(names.desired)
	if names.least == "" {
		return size, isKnown
	}
	healthy := slices.DeleteFunc(st.existingNames(), func(name string) bool { return hasFailed(st.current.Resources[name]) })
	least, isLeastKnown := n.size(names.least)
	most, isMostKnown := n.size(names.most)
	if !isMostKnown && is[value.Number](n.wanted(names.most)) {
		most, isMostKnown = maxMembers, true
	}
	return max(least, min(most, cmp.Or(size, len(healthy)))), isKnown && isLeastKnown && isMostKnown
}

func newMembers(count int) (names []string) {
	for number := range count {
		names = append(names, fmt.Sprintf("(new %d)", number+1))
	}
	return names
}

// defineScaledMember defines a member after the update.
func (n *resourceNode) defineScaledMember(st *stackNode, name string) *value.Map {
	stored := st.old.resources().Map(name)
	switch {
	case stored != nil && n.rolls(st) == no:
		return stored.Clone()
	case !n.new.is(schema.ScalingGroup):
		kind := cmp.Or(expression.Field(stored, "type"), any(registry.ScaledType))
		return value.MapOf("Type", kind, "Properties", n.newUnknown("the instances of a launch configuration"))
	}
	member := n.new.typed(n.planner, "resource")
	if definition, isMap := member.(*value.Map); isMap {
		return definition.Clone()
	}
	return value.MapOf("type", n.field(member, "type"), "properties", n.field(member, "properties"), "metadata", n.field(member, "metadata"))
}
