package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// Survey asks what a stack's stored inputs declare for each resource that it has.
type Survey struct {
	Current *Stack
	Stored  template.Inputs
	// Compared names, for a type, the properties whose values are worth a request.
	Compared func(kind string) []string
	// ReadsAttributes says to work a value out from the present attributes if no event shows what Heat applied.
	ReadsAttributes bool
	Cloud           Cloud
}

// Declared is a resource that holds no stack. It can also stand for all the resources of a stack that Tenon cannot see into.
type Declared struct {
	Resource
	// Path is its name in a plan.
	Path string
	// Kind is the type that the registries make of it. Types has that type as written, and then its other names.
	Kind  string
	Types []string
	// WhyUnseen is set if nothing more is known of it.
	WhyUnseen  string
	IsExternal bool
	// Properties holds those that the template gives, as Heat took them. It is nil if even their names are not known.
	Properties *value.Map
	// Sources holds the properties as the stored inputs alone give them, which shows where a secret may be.
	Sources any
	// Interrupts lists what would share its downtime.
	Interrupts func() []engine.Subject

	lacksValues bool
}

// LacksValues tells whether a property that is to be compared is unknown.
func (d Declared) LacksValues() bool { return d.lacksValues }

// Declared lists the resources at every depth.
func (s Survey) Declared() (all []Declared) {
	budget := new(expression.Budget)
	limit := budget.Run(func() {
		all = s.within(Request{Current: s.Current, Stored: s.Stored, Cloud: s.Cloud}.newTopStack(budget, nil))
	})
	if limit != "" {
		return []Declared{Unseen("", "the stack passes the limit of "+limit)}
	}
	return all
}

// Unseen stands for resources that Tenon cannot name. prefix is "" or ends in a slash.
func Unseen(prefix, why string) Declared {
	return Declared{Path: prefix + engine.Any, Types: []string{engine.Any}, WhyUnseen: why}
}

func (s Survey) within(st *stackNode) (all []Declared) {
	for _, name := range st.existingNames() {
		switch n := st.node(name); {
		case n.current == nil:
			current := st.current.Resources[name]
			all = append(all, Declared{Path: n.path, Types: []string{current.Type}, WhyUnseen: "it is " + current.Status})
		case n.old.is(typeRemote) && !isEmpty(n.applied("context")):
			all = append(all, Unseen(n.path+"/", "its context may put that stack in another region or project"))
		case n.nested() != nil && n.child.whyOpaque != "":
			all = append(all, Unseen(n.path+"/", "Heat does not show that stack"))
		case n.child != nil:
			all = append(all, s.within(n.child)...)
		case !n.old.nests() || hasFailed(n.current):
			all = append(all, s.declare(n))
		}
	}
	return all
}

func isEmpty(v any) bool {
	mapping, isMap := v.(*value.Map)
	return v == nil || isMap && !slices.ContainsFunc(mapping.Keys(), func(key string) bool { return mapping.Get(key) != nil })
}

func (s Survey) declare(n *resourceNode) Declared {
	d := Declared{
		Resource: *n.current, Path: n.path, Kind: n.old.lastName(), Types: n.old.names,
		IsExternal: n.old.fields.Has("external_id"), Interrupts: n.interrupted,
	}
	compared := s.Compared(d.Kind)
	switch {
	case !strings.HasSuffix(d.Status, "_COMPLETE") && d.Status != "CHECK_FAILED":
		d.WhyUnseen = "it is " + d.Status
	case n.stack.old.registry.MaySpreadTo(n.name, n.old.names):
		d.WhyUnseen = "the registry maps its type for another resource, so Heat may have given it that type too"
	case d.IsExternal || compared == nil: // Heat ignores the properties of an external resource.
		d.Properties = value.MapOf()
	default:
		isKnown := func(properties any) bool {
			return is[*value.Map](properties) && !slices.ContainsFunc(compared, func(name string) bool { return !expression.IsKnown(n.field(properties, name)) })
		}
		d.Sources = n.given(n.old.properties)
		properties := s.lastGiven(n, d.Sources, isKnown(d.Sources))
		d.Properties, _ = properties.(*value.Map)
		d.lacksValues = !isKnown(properties)
		if n.stack.mayHoldResolvedSecrets() {
			d.Sources = n.newUnknown("")
		} else if n.stack.current.MayLag {
			d.Sources = n.sourcesOf(d.Properties, d.Sources)
		}
	}
	return d
}

// sourcesOf is for a stack that may lag. A value that the stored inputs do not give may be an older template's secret.
func (n *resourceNode) sourcesOf(applied *value.Map, stored any) *value.Map {
	sources := value.MapOf()
	for name, v := range applied.All() {
		sources.Set(name, v)
		if expression.Differs(n.field(stored, name), v) != no {
			sources.Set(name, n.newUnknown(""))
		}
	}
	return sources
}

// lastGiven returns the properties that Heat last gave a resource. stored is what the stored inputs make of them.
func (s Survey) lastGiven(n *resourceNode, stored any, areKnown bool) any {
	if areKnown && !n.stack.current.MayLag {
		return stored
	}
	switch applied := n.Cloud.Applied(n.current); {
	case applied != nil:
		return n.given(applied)
	case n.stack.current.MayLag:
		return n.newUnknown(whatWasApplied)
	case s.ReadsAttributes:
		return n.given(n.Read(n.old.properties))
	default:
		return stored
	}
}

// mayHoldResolvedSecrets is for the stacks of scaling groups, and remote ones. Their stored inputs have
// values in place of the parameters that those came from.
func (st *stackNode) mayHoldResolvedSecrets() bool {
	holder := st.holder
	return holder != nil && ((holder.old.isScalingGroup() || holder.old.is(typeRemote)) && !expression.IsPublic(holder.old.properties) ||
		holder.stack.mayHoldResolvedSecrets())
}

func (n *resourceNode) given(properties any) any {
	if mapping, isMap := properties.(*value.Map); isMap {
		n.Spend(expression.MappingCost)
		return n.old.Given(mapping)
	}
	return properties
}
