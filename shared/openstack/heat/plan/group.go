package plan

import (
	"cmp"
	"slices"
	"strconv"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// maxMembers is ten times what Heat allows a stack by default.
const maxMembers = 10000

func (k kind) isDeploymentGroup() bool { return k.rule() != nil && k.Rule.IsDeploymentGroup }

func (k kind) isGroup() bool {
	return k.is(schema.Group, schema.Chain) || k.isScalingGroup() || k.isDeploymentGroup()
}

// membership is who a group's members are.
type membership struct {
	// sure lists the members, in Heat's order. unsure lists those that may be members too.
	sure, unsure []string
	// mayHaveOthers says that the group may gain members that cannot be named.
	mayHaveOthers bool
	// areExchanged says that a member that goes may have a new one take its place.
	areExchanged bool
	why          string
}

// membership works out a group's members after the update. st has those that there are now.
func (n *resourceNode) membership(st *stackNode) *membership {
	if n.new.isScalingGroup() {
		return n.scalingMembership(st)
	}
	var deciding, names []string
	var isKnown bool
	switch {
	case n.new.is(schema.Chain):
		types, isList := n.wanted("resources").([]any)
		deciding, names, isKnown = []string{"resources"}, numbered(len(types), nil), isList
	case n.new.isDeploymentGroup():
		servers, isMap := n.wanted("servers").(*value.Map)
		deciding, names, isKnown = []string{"servers"}, servers.Keys(), isMap
	default:
		deciding = []string{"count", "removal_policies", "removal_policies_mode"}
		names, isKnown = n.numberedMembers(st, 0)
	}
	why := cmp.Or(n.explainProperties(deciding...), "the group's size")
	switch {
	case isKnown:
		return n.withRollingUpdate(st, &membership{sure: names, why: why})
	case st == n.child && n.changes.of(deciding...) == no && !st.current.MayLag:
		return &membership{sure: st.existingNames(), why: why}
	default:
		return &membership{unsure: st.existingNames(), mayHaveOthers: true, why: why + " " + unknownNote("the group's members")}
	}
}

// numbered returns the first count numbers that are not skipped.
func numbered(count int, skipped map[string]bool) (names []string) {
	for number := 0; len(names) < count; number++ {
		if name := strconv.Itoa(number); !skipped[name] {
			names = append(names, name)
		}
	}
	return names
}

func (n *resourceNode) size(property string) (size int, isKnown bool) {
	size, err := strconv.Atoi(text(cmp.Or[any](n.wanted(property), value.Int(0))))
	return size, err == nil && size >= 0 && size <= maxMembers
}

// numberedMembers names the members of a ResourceGroup, and some extra ones after them.
func (n *resourceNode) numberedMembers(st *stackNode, extra int) (names []string, isKnown bool) {
	count, isKnown := n.size("count")
	policies, mode := n.wanted("removal_policies"), n.wanted("removal_policies_mode")
	if !isKnown || !expression.IsKnown([]any{policies, mode}) {
		return nil, false
	}
	var entries []any
	for _, policy := range value.Only[*value.Map](expression.AsList(policies)) {
		entries = append(entries, policy.List("resource_list")...)
	}
	// Heat remembers the names that were ever removed. They do not matter to a group that has no gaps and does not grow.
	var removed []any
	existing := st.existingNames()
	if st == n.child && (entries != nil || count+extra > len(existing) || st.current.MayLag || !slices.Equal(existing, numbered(len(existing), nil))) {
		if removed, isKnown = n.Cloud.Attribute(n.current, "removed_rsrc_list").([]any); !isKnown {
			return nil, false
		}
	}
	skipped := map[string]bool{}
	for _, name := range removed {
		skipped[text(name)] = mode != "update"
	}
	for _, entry := range entries {
		name, isKnown := st.memberCalled(entry, st != n.child || slices.Contains(removed, any(text(entry))))
		if !isKnown {
			return nil, false
		}
		skipped[name] = true
	}
	return numbered(count+extra, skipped), true
}

// memberCalled finds the member that a removal policy means, by its name or its id. It returns "" if there is none.
func (st *stackNode) memberCalled(entry any, isName bool) (name string, isKnown bool) {
	if isName || st.current.Resources[text(entry)] != nil {
		return text(entry), true
	}
	if _, err := strconv.Atoi(text(entry)); err == nil && !is[string](entry) {
		return "", true
	}
	for _, name := range st.existingNames() {
		if differs := expression.Differs(st.Read(st.old.Reference(name)), entry); differs != yes {
			return name, differs == no
		}
	}
	return "", true
}

// withRollingUpdate allows for the batches in which a ResourceGroup applies a new definition.
func (n *resourceNode) withRollingUpdate(st *stackNode, members *membership) *membership {
	policy := n.Read(n.field(n.new.fields.Get("update_policy"), "rolling_update"))
	if policy == nil || st != n.child || n.changes.of("resource_def") == no && !n.new.isDeploymentGroup() {
		return members
	}
	existing := st.existingNames()
	isMissing := func(name string) bool {
		return st.current.Resources[name] == nil || hasFailed(st.current.Resources[name])
	}
	leaving := slices.DeleteFunc(slices.Clone(existing), func(name string) bool { return slices.Contains(members.sure, name) })
	if len(leaving) > 0 && slices.ContainsFunc(members.sure, isMissing) {
		// The batches count members and do not look at names, so they may keep one that should go in place of one that should come.
		return &membership{unsure: slices.Concat(members.sure, leaving), why: members.why + ", in a rolling update"}
	}
	extra, isKnown := n.surge(policy, len(members.sure))
	if n.new.is(schema.Group) && extra > 0 {
		var names []string
		names, isKnown = n.numberedMembers(st, extra)
		members.unsure = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(members.sure, name) || slices.Contains(leaving, name) })
	}
	members.mayHaveOthers = !isKnown
	return members
}

// surge returns by how many members a rolling update enlarges a group, to keep enough of them in service.
func (n *resourceNode) surge(policy any, target int) (extra int, isKnown bool) {
	number := func(name string, fallback int) (int, error) {
		return strconv.Atoi(text(cmp.Or[any](n.field(policy, name), value.Int(fallback))))
	}
	inService, inServiceErr := number("min_in_service", 0)
	batch, batchErr := number("max_batch_size", 1)
	return max(0, min(inService, target)+min(batch, target)-target), inServiceErr == nil && batchErr == nil
}
