package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/template"
)

func (n *resourceNode) isTemplate(s *side, d *definition) bool {
	return s.inputs.Files[d.typeName()].Template != nil
}

// isNested tells whether the resource has a nested stack whose template Tenon knows.
func (n *resourceNode) isNested() bool {
	return n.isTemplate(n.stack.new, n.new) || n.new.typeName() == typeGroup || n.new.typeName() == typeAutoScaling
}

// newChildStack returns the resource's nested stack, with no templates yet.
func (n *resourceNode) newChildStack() *stackNode {
	n.stack.budget.spend(4*mappingCost + valueCost*(n.stack.old.registry.resources.Len()+n.stack.new.registry.resources.Len()))
	child := &stackNode{facts: n.stack.facts, budget: n.stack.budget, parent: n, resources: map[string]*resourceNode{}}
	child.old = &side{stack: child, inputs: n.stack.old.inputs, registry: n.stack.old.registry.forNestedStack(n.name, n.old)}
	child.new = &side{stack: child, inputs: n.stack.new.inputs, registry: n.stack.new.registry.forNestedStack(n.name, n.new)}
	return child
}

// setChildTemplate gives one side of the nested stack its template. For a group, it makes one that
// defines the given members.
func (n *resourceNode) setChildTemplate(s *side, d *definition, members []string) {
	if strings.Count(n.path, "/") > template.MaxNesting {
		return
	}
	if n.isTemplate(s, d) {
		s.template, s.given = s.inputs.Files[d.resolvedType].Template, d.properties
		return
	}
	resources := value.MapOf()
	for _, name := range members {
		member := d.property("resource")
		if d.typeName() == typeGroup {
			member = n.withIndex(d.property("resource_def"), cmp.Or(text(d.property("index_var")), "%index%"), name)
		}
		n.stack.budget.spend(valueCost)
		resources.Set(name, member)
	}
	s.template = value.MapOf("resources", resources)
}

// nestedSteps lists the nested resources that are added or deleted together with this one.
func (n *resourceNode) nestedSteps(action string) []engine.Step {
	if action == engine.Add && !n.isNested() || action == engine.Delete && !n.hasChildren() {
		return nil
	}
	child := n.newChildStack()
	if action == engine.Delete {
		n.setChildTemplate(child.old, n.old, child.existing())
	} else {
		child.facts = &indexedFacts{Facts: Facts{Schema: n.stack.facts.Schema}} // Nothing in it exists yet.
		members, _ := n.members(nil)
		n.setChildTemplate(child.new, n.new, members)
	}
	steps := child.steps()
	for i := range steps {
		steps[i].Certain = steps[i].Certain && n.step.Certain
	}
	return steps
}

// decideNested decides about a resource that stays and has a nested stack, and returns that stack's
// steps. Heat passes every update on to a nested stack, so the resource counts as updated only if it,
// or something in it, differs.
func (n *resourceNode) decideNested() []engine.Step {
	if n.old == nil || strings.HasSuffix(n.current().Status, "_FAILED") && n.previewAction() == engine.Replace {
		n.setStep(engine.Replace, false, "it is "+n.current().Status)
		return append(n.nestedSteps(engine.Delete), n.nestedSteps(engine.Add)...)
	}
	changed := n.changedProperties()
	if !n.isTemplate(n.stack.new, n.new) {
		if replacing := n.replacingProperties(changed); len(replacing) > 0 {
			n.setStep(engine.Replace, n.isCertain(replacing), n.explainChange(replacing))
			return append(n.nestedSteps(engine.Delete), n.nestedSteps(engine.Add)...)
		}
	}
	var steps []engine.Step
	if child := n.newChildStack(); n.isNested() {
		members := child.existing()
		n.setChildTemplate(child.old, n.old, members)
		if !n.isTemplate(n.stack.new, n.new) {
			members, child.whyMembersUnknown = n.members(members)
		}
		n.setChildTemplate(child.new, n.new, members)
		n.child, steps = child, child.steps()
	} else if changed != nil || n.mayUseChangedFile() {
		steps = n.stepsFromPreview(cmp.Or(n.explainChange(changed), "a file or the environment"))
	}
	if changed != nil || !value.Equal(n.old.otherFields, n.new.otherFields) {
		n.setStep(engine.Update, changed == nil || n.isCertain(changed), n.explainChange(changed))
	} else if steps != nil {
		n.setStep(engine.Update, slices.ContainsFunc(steps, func(step engine.Step) bool { return step.Certain }), "resources within it")
	}
	return steps
}

func (n *resourceNode) mayUseChangedFile() bool {
	readsTemplates := !strings.Contains(n.new.resolvedType, "Deployment")
	return readsTemplates && n.stack.facts.sharedInputsDiffer()
}

// stepsFromPreview lists the nested steps of a type whose template only Heat can generate, such as
// ResourceChain. A resource that is not in the preview may be replaced.
func (n *resourceNode) stepsFromPreview(because string) (steps []engine.Step) {
	facts := n.stack.facts
	for _, path := range facts.pathsUnder(n.path) {
		action := cmp.Or(facts.Preview[path], engine.Replace)
		if kind := facts.Resources[path].Type; action != Unchanged {
			steps = append(steps, engine.Step{Name: path, Type: kind, Resolved: kind, Action: action, Because: because})
		}
	}
	return steps
}
