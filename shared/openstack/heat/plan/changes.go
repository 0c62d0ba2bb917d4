package plan

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/schema"
)

const whatWasApplied = "what Heat last applied"

// wholeMapping is the name under which properties are compared that are unknown as a whole.
const wholeMapping = ""

// changes is how a resource's properties differ from those that Heat last applied.
type changes struct {
	node *resourceNode
	// inWriting tells whether they differ at all, which is enough for an update.
	inWriting truth
	// differing holds the properties that differ, or may, once Heat has converted and resolved them.
	differing map[string]truth
	// whyUnknown says, for a property that may differ, what Tenon could not evaluate or see.
	whyUnknown map[string]string
	// kind has the cloud's own schema. It is read only if something differs.
	kind *schema.Type
	// isRespelled says that a property differs only in writing.
	isRespelled bool
}

// versions holds a resource's properties, each as a mapping or as one unknown value. The functions give
// them with what the cloud says in place of the unknown values, and make requests on first use.
type versions struct {
	old, new                any
	oldNow, newNow, applied func() any
}

// through returns the versions as a function converts them.
func (v versions) through(convert func(properties any) any) versions {
	lazily := func(get func() any) func() any { return sync.OnceValue(func() any { return convert(get()) }) }
	return versions{convert(v.old), convert(v.new), lazily(v.oldNow), lazily(v.newNow), lazily(v.applied)}
}

func (n *resourceNode) compareProperties() *changes {
	c := &changes{node: n, differing: map[string]truth{}, whyUnknown: map[string]string{}}
	written := versions{old: n.old.properties, new: n.new.properties}
	if n.stack.current.MayLag {
		written.old = n.newUnknown(whatWasApplied)
	}
	written.oldNow = sync.OnceValue(func() any { return n.Read(written.old) })
	written.newNow = sync.OnceValue(func() any { return n.Read(written.new) })
	written.applied = sync.OnceValue(func() any {
		if applied := n.Cloud.Applied(n.current); applied != nil {
			return applied
		}
		return n.newUnknown(whatWasApplied)
	})

	inWriting := c.compare(written, func(_ string, old, wanted any) truth { return expression.Differs(old, wanted) })
	for _, differs := range inWriting {
		c.inWriting = max(c.inWriting, differs)
	}
	switch {
	case n.new.isTemplate():
		c.differing = inWriting
	case c.inWriting != no || n.old.description() != n.new.description():
		c.kind = cmp.Or(n.Cloud.Type(n.new.Name), n.new.Type)
		c.differing = c.compare(written.through(c.typed), c.typedDiffers)
		c.compareDescription()
		c.isRespelled = slices.ContainsFunc(slices.Collect(maps.Keys(inWriting)), func(name string) bool { return c.differing[name] == no })
	}
	return c
}

func (c *changes) typed(properties any) any {
	if mapping, isMap := properties.(*value.Map); isMap {
		c.node.Spend(expression.MappingCost + expression.ValueCost*len(c.kind.Properties))
		return c.kind.Typed(mapping)
	}
	return properties
}

// compareDescription is for a type with the property description, whose default is the resource's own description.
func (c *changes) compareDescription() {
	n := c.node
	if c.kind.Properties["description"].UpdateAllowed && n.old.description() != n.new.description() && n.wanted("description") == nil {
		c.differing["description"] = max(c.differing["description"], maybe)
	}
}

// compare returns the properties that differ, or may.
func (c *changes) compare(v versions, differs func(name string, old, wanted any) truth) map[string]truth {
	differing := map[string]truth{}
	for _, name := range propertyNames(v) {
		if verdict := c.compareOne(v, name, differs); verdict != no {
			differing[name] = verdict
		}
	}
	return differing
}

func propertyNames(v versions) (names []string) {
	all := []any{v.old, v.new}
	if _, isUnknown := v.old.(*unknown); isUnknown || is[*unknown](v.new) {
		names = []string{wholeMapping}
		if expression.Differs(v.old, v.new) != no {
			all = append(all, v.applied(), v.newNow())
		}
	}
	for _, properties := range all {
		mapping, _ := properties.(*value.Map)
		names = append(names, mapping.Keys()...)
	}
	return value.Distinct(names)
}

// absent is the value of a property that is not given, which Heat tells apart from null.
type absent struct{}

// compareOne compares the old inputs with the new. If that does not settle the matter, it compares what Heat last
// applied with what the cloud says that the new inputs give now.
func (c *changes) compareOne(v versions, name string, differs func(name string, old, wanted any) truth) truth {
	of := func(properties any) any {
		if mapping, isMap := properties.(*value.Map); isMap && !mapping.Has(name) {
			return absent{}
		}
		return c.node.field(properties, name)
	}
	byInputs, drift := differs(name, of(v.old), of(v.new)), expression.DriftOf(of(v.new))
	if byInputs == yes || byInputs == no && drift == expression.Fixed {
		return byInputs
	}
	now := of(v.newNow())
	byRecord := maybe
	if expression.IsKnown(now) || byInputs == maybe {
		byRecord = differs(name, of(v.applied()), now)
	}
	if byRecord == no || byRecord == yes && drift == expression.Fixed {
		return byRecord
	}
	if byInputs == maybe {
		byInputs = differs(name, of(v.oldNow()), now)
	}
	switch {
	case byInputs == yes:
		return yes
	case byRecord == yes: // The inputs are the same, but what they read has changed outside the stack.
		c.whyUnknown[name] = "whether Heat reads anew an attribute that has changed"
	case byInputs == no && drift != expression.Live: // Heat keeps the value that it read before.
		return no
	default:
		c.whyUnknown[name] = expression.WhyUnknown([]any{now, of(v.oldNow())})
	}
	return maybe
}

// typedDiffers resolves names as Heat does, which takes the old name and the new for what they mean now.
func (c *changes) typedDiffers(name string, old, wanted any) truth {
	differs := expression.Differs(old, wanted)
	if differs == yes && c.kind.IsRewritten(name) {
		return maybe
	}
	if differs != yes || !c.mayBeOneObject(name, old, wanted) {
		return differs
	}
	return expression.Differs(c.withIDs(name, old), c.withIDs(name, wanted))
}

// mayBeOneObject tells whether a name on one side may mean an id on the other. Only a flavor's id can look like a name.
func (c *changes) mayBeOneObject(name string, old, wanted any) bool {
	type object struct{ kind, nameOrID string }
	// What both sides have equally often cancels out.
	surplus := map[object]int{}
	c.kind.MapNames(name, old, func(kind, nameOrID string) any { surplus[object{kind, nameOrID}]++; return nil })
	c.kind.MapNames(name, wanted, func(kind, nameOrID string) any { surplus[object{kind, nameOrID}]--; return nil })
	var hasName, hasID bool
	for o, count := range surplus {
		if isID := heatapi.LooksLikeID(o.nameOrID); count != 0 {
			hasName, hasID = hasName || !isID, hasID || isID || o.kind == "flavor"
		}
	}
	return hasName && hasID
}

func (c *changes) withIDs(name string, v any) any {
	return c.kind.MapNames(name, v, c.node.idOf)
}

func (p *planner) idOf(kind, nameOrID string) any {
	if heatapi.LooksLikeID(nameOrID) {
		return nameOrID
	}
	if id, isFound := p.Cloud.ID(kind, nameOrID); isFound {
		return id
	}
	return &unknown{Key: "id " + kind + " " + nameOrID}
}

// doubt says that a property may differ, whatever the comparison found.
func (c *changes) doubt(name, whatIsUnknown string) {
	if c.kind == nil {
		c.kind = cmp.Or(c.node.Cloud.Type(c.node.new.Name), c.node.new.Type)
	}
	c.differing[name], c.whyUnknown[name] = maybe, whatIsUnknown
}

func (c *changes) names() []string { return slices.Sorted(maps.Keys(c.differing)) }

// of tells whether any of the properties differs. If they were not compared, c is nil and any may.
func (c *changes) of(names ...string) (differs truth) {
	if c == nil {
		return maybe
	}
	for _, name := range append(names, wholeMapping) {
		differs = max(differs, c.differing[name])
	}
	return differs
}

// allowsUpdate tells whether the schema allows every changed property to be updated.
func (c *changes) allowsUpdate() bool {
	return c != nil && c.kind != nil && !slices.ContainsFunc(c.names(), func(name string) bool { return !c.kind.Properties[name].UpdateAllowed })
}

// keepsEveryItem tells whether a list that had items only gains more.
func (c *changes) keepsEveryItem(name string) bool {
	old, _ := c.node.applied(name).([]any)
	wanted, _ := c.node.wanted(name).([]any)
	remaining := slices.Clone(wanted)
	for _, item := range old {
		at := slices.IndexFunc(remaining, func(other any) bool { return c.typedDiffers(name, []any{item}, []any{other}) == no })
		if at < 0 {
			return false
		}
		remaining = slices.Delete(remaining, at, at+1)
	}
	return len(old) > 0
}

// wanted returns a property's new value as Heat will take it, as far as the cloud can tell it now.
func (n *resourceNode) wanted(name string) any { return n.Read(n.new.typed(n.planner, name)) }

// applied returns the value that a property has now.
func (n *resourceNode) applied(name string) any {
	stored := n.old.typed(n.planner, name)
	if expression.IsKnown(stored) && !n.stack.current.MayLag {
		return stored
	}
	if applied := n.Cloud.Applied(n.current); applied != nil && !n.old.isTemplate() {
		return n.old.Typed(applied).Get(name)
	}
	if n.stack.current.MayLag {
		return n.newUnknown(whatWasApplied)
	}
	return n.Read(stored)
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}
