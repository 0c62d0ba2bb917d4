package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/template"
)

const (
	typeGroup       = "OS::Heat::ResourceGroup"
	typeAutoScaling = "OS::Heat::AutoScalingGroup"
	// maxMembers is ten times what Heat allows a stack by default.
	maxMembers = 10000
)

var sizeProperties = []string{"count", "removal_policies", "removal_policies_mode", "min_size", "max_size", "desired_capacity"}

func (n *node) isTemplate(s *side, d *definition) bool {
	return s.inputs.Files[d.kind()].Template != nil
}

// isNested tells whether Tenon can see into the resource's nested stack.
func (n *node) isNested() bool {
	return n.isTemplate(n.frame.new, n.new) || n.new.kind() == typeGroup || n.new.kind() == typeAutoScaling
}

// nest returns an empty frame within the resource.
func (n *node) nest() *frame {
	n.frame.budget.spend(4*mappingCost + valueCost*(n.frame.old.registry.resources.Len()+n.frame.new.registry.resources.Len()))
	child := &frame{facts: n.frame.facts, budget: n.frame.budget, owner: n, nodes: map[string]*node{}}
	child.old = &side{frame: child, inputs: n.frame.old.inputs, registry: n.frame.old.registry.within(n.name, n.old)}
	child.new = &side{frame: child, inputs: n.frame.new.inputs, registry: n.frame.new.registry.within(n.name, n.new)}
	return child
}

// fill gives a side of the nested stack its template: the type's own, or one made of a group's members.
func (n *node) fill(s *side, d *definition, members []string) {
	if strings.Count(n.path, "/") > template.MaxNesting {
		return
	}
	if n.isTemplate(s, d) {
		s.template, s.given = s.inputs.Files[d.resolved].Template, d.properties
		return
	}
	resources := value.MapOf()
	for _, name := range members {
		member := d.property("resource")
		if d.kind() == typeGroup {
			member = n.withIndex(d.property("resource_def"), cmp.Or(text(d.property("index_var")), "%index%"), name)
		}
		n.frame.budget.spend(valueCost)
		resources.Set(name, member)
	}
	s.template = value.MapOf("resources", resources)
}

func (n *node) withIndex(v any, variable, name string) any {
	if written, isText := v.(string); isText {
		n.frame.budget.spend(len(written) / 64)
		if uses := strings.Count(written, variable); uses > 0 {
			n.frame.budget.spend(len(written) + uses*len(name))
		}
		return strings.ReplaceAll(written, variable, name)
	}
	return n.frame.budget.rebuild(v, func(inner any) any { return n.withIndex(inner, variable, name) })
}

// within lists what is added with a resource that comes, or deleted with one that goes.
func (n *node) within(action string) []engine.Step {
	if action == engine.Add && !n.isNested() || action == engine.Delete && !n.hasChildren() {
		return nil
	}
	child := n.nest()
	if action == engine.Delete {
		n.fill(child.old, n.old, child.existing())
	} else {
		child.facts = &survey{Facts: Facts{Schema: n.frame.facts.Schema}} // Nothing in it exists yet.
		members, _ := n.members(nil)
		n.fill(child.new, n.new, members)
	}
	steps := child.steps()
	for i := range steps {
		steps[i].Certain = steps[i].Certain && n.own.Certain
	}
	return steps
}

// members names a group's members after the update, or says why that cannot be known.
func (n *node) members(existing []string) (names []string, doubt string) {
	if n.new.kind() == typeAutoScaling {
		return n.scaled(existing)
	}
	count, known := n.size("count", 1)
	sameRemovals := n.old == nil || value.Equal(n.old.property("removal_policies"), n.new.property("removal_policies"))
	switch {
	case n.old != nil && sameRemovals && !known && value.Equal(n.old.property("count"), n.new.property("count")):
		return existing, ""
	case !known || !sameRemovals:
		return existing, n.why(sizeProperties)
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

func (n *node) size(property string, fallback int) (size int, known bool) {
	size, err := strconv.Atoi(text(orElse(n.new.property(property), value.Int(fallback))))
	return size, err == nil && size <= maxMembers
}

// scaled is members for an AutoScalingGroup. Every update resizes one to its desired_capacity,
// however far it has scaled since, and its members' names are random.
func (n *node) scaled(existing []string) (names []string, doubt string) {
	size, sizeKnown := n.size("desired_capacity", 0)
	least, leastKnown := n.size("min_size", 0)
	most, mostKnown := n.size("max_size", maxMembers)
	size = max(least, min(most, cmp.Or(size, len(existing))))
	if !sizeKnown || !leastKnown || !mostKnown || size < len(existing) {
		return existing, cmp.Or(n.why(sizeProperties), "the group goes back to its desired_capacity")
	}
	names = slices.Clone(existing)
	for number := 1; len(names) < size; number++ {
		names = append(names, fmt.Sprintf("(new %d)", number))
	}
	return names, ""
}

// decideNested decides about a resource that stays and has a nested stack. Heat passes every update
// on to that, so the resource counts as updated only if something about it differs.
func (n *node) decideNested() []engine.Step {
	if n.old == nil || strings.HasSuffix(n.now().Status, "_FAILED") && n.previewed() == engine.Replace {
		n.set(engine.Replace, false, "it is "+n.now().Status)
		return append(n.within(engine.Delete), n.within(engine.Add)...)
	}
	changed := n.changedProperties()
	if !n.isTemplate(n.frame.new, n.new) {
		if fixed := n.fixedProperties(changed); len(fixed) > 0 {
			n.set(engine.Replace, n.isCertain(fixed), n.why(fixed))
			return append(n.within(engine.Delete), n.within(engine.Add)...)
		}
	}
	var steps []engine.Step
	if child := n.nest(); n.isNested() {
		members := child.existing()
		n.fill(child.old, n.old, members)
		if !n.isTemplate(n.frame.new, n.new) {
			members, child.doubt = n.members(members)
		}
		n.fill(child.new, n.new, members)
		n.child, steps = child, child.steps()
	} else if changed != nil || n.mayUseChangedFile() {
		steps = n.unseenSteps(cmp.Or(n.why(changed), "a file or the environment"))
	}
	if changed != nil || !value.Equal(n.old.rest, n.new.rest) {
		n.set(engine.Update, changed == nil || n.isCertain(changed), n.why(changed))
	} else if steps != nil {
		n.set(engine.Update, slices.ContainsFunc(steps, func(step engine.Step) bool { return step.Certain }), "resources within it")
	}
	return steps
}

func (n *node) mayUseChangedFile() bool {
	readsTemplates := !strings.Contains(n.new.resolved, "Deployment")
	return readsTemplates && n.frame.facts.surroundingsDiffer()
}

// unseenSteps is for the other types that nest, whose templates only Heat can generate. Its preview
// is taken as it is, and where there is none, the worst is assumed.
func (n *node) unseenSteps(because string) (steps []engine.Step) {
	facts := n.frame.facts
	for _, path := range facts.below(n.path) {
		action := cmp.Or(facts.Preview[path], engine.Replace)
		if kind := facts.Resources[path].Type; action != Unchanged {
			steps = append(steps, engine.Step{Name: path, Type: kind, Resolved: kind, Action: action, Because: because})
		}
	}
	return steps
}
