package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
)

const (
	typeGroup       = "OS::Heat::ResourceGroup"
	typeAutoScaling = "OS::Heat::AutoScalingGroup"
	// maxMembers is ten times what Heat allows a stack by default.
	maxMembers = 10000
)

var sizeProperties = []string{"count", "removal_policies", "removal_policies_mode", "min_size", "max_size", "desired_capacity"}

// members names a group's members after the update, or says why they are not known.
func (n *resourceNode) members(existing []string) (names []string, whyUnknown string) {
	if n.new.typeName() == typeAutoScaling {
		return n.autoScalingMembers(existing)
	}
	count, known := n.sizeProperty("count", 1)
	sameRemovals := n.old == nil || value.Equal(n.old.property("removal_policies"), n.new.property("removal_policies"))
	switch {
	case n.old != nil && sameRemovals && !known && value.Equal(n.old.property("count"), n.new.property("count")):
		return existing, ""
	case !known || !sameRemovals:
		return existing, n.explainChange(sizeProperties)
	}
	names = slices.Clone(existing[:max(0, min(count, len(existing)))])
	next := 0
	if len(names) > 0 {
		last, _ := strconv.Atoi(names[len(names)-1])
		next = last + 1
	}
	for ; len(names) < count; next++ {
		names = append(names, strconv.Itoa(next))
	}
	return names, ""
}

func (n *resourceNode) sizeProperty(property string, fallback int) (size int, known bool) {
	size, err := strconv.Atoi(text(orElse(n.new.property(property), value.Int(fallback))))
	return size, err == nil && size <= maxMembers
}

// autoScalingMembers is members for an AutoScalingGroup. Every update resizes the group to its
// desired_capacity, however far it has scaled since. New members get random names.
func (n *resourceNode) autoScalingMembers(existing []string) (names []string, whyUnknown string) {
	size, sizeKnown := n.sizeProperty("desired_capacity", 0)
	minSize, minKnown := n.sizeProperty("min_size", 0)
	maxSize, maxKnown := n.sizeProperty("max_size", maxMembers)
	size = max(minSize, min(maxSize, cmp.Or(size, len(existing))))
	if !sizeKnown || !minKnown || !maxKnown || size < len(existing) {
		return existing, cmp.Or(n.explainChange(sizeProperties), "the group goes back to its desired_capacity")
	}
	names = slices.Clone(existing)
	for number := 1; len(names) < size; number++ {
		names = append(names, fmt.Sprintf("(new %d)", number))
	}
	return names, ""
}

// withIndex copies a member's definition with the index variable replaced by the member's name.
func (n *resourceNode) withIndex(v any, variable, name string) any {
	if written, isText := v.(string); isText {
		n.stack.budget.spend(len(written) / 64)
		if uses := strings.Count(written, variable); uses > 0 {
			n.stack.budget.spend(len(written) + uses*len(name))
		}
		return strings.ReplaceAll(written, variable, name)
	}
	return n.stack.budget.rebuild(v, func(inner any) any { return n.withIndex(inner, variable, name) })
}
