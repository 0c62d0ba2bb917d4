package plan

import (
	"slices"
	"sync"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// Attribute is get_attr.
func (s *side) Attribute(name string, path []any) any {
	n := s.referTo(name)
	if n == nil {
		return s.missing(name)
	}
	d, attribute, rest := n.on(s), "", []any(nil)
	if len(path) > 0 {
		attribute, rest = text(path[0]), path[1:]
	}
	switch {
	case d.nests():
		return s.cachedAttribute(name, path, func() any {
			return n.fromNestedStack(s, func(inner *side) any { return n.nestedAttribute(inner, attribute, rest) })
		})
	case d.is(schema.None) && attribute != "":
		return nil
	case d.is(typeValue) && attribute == "value" && (s.isNew() || !n.stack.current.MayLag):
		return s.Select(n.storedValue(s), rest)
	case s.isNew() && (n.isCreated() != no || n.mayChangeAttribute(attribute, rest)):
		return s.Select(&unknown{Key: "new attribute " + n.path + " " + attribute, Why: n.whatIsUnknown()}, rest)
	default:
		return s.Select(n.currentAttribute(attribute), rest)
	}
}

func (s *side) cachedAttribute(name string, path []any, read func() any) any {
	if s.nestedAttributes == nil {
		s.nestedAttributes = map[string]any{}
	}
	key := string(value.JSON([]any{name, path, s.stack.isAfterUpdate}))
	if _, isRead := s.nestedAttributes[key]; !isRead {
		s.nestedAttributes[key] = read()
	}
	return s.nestedAttributes[key]
}

// storedValue is the value of an OS::Heat::Value. One that Heat does not update keeps the order of its keys.
func (n *resourceNode) storedValue(s *side) any {
	if s.isNew() && (n.isCreated() != no || n.updates.truth != no || n.stack.current.MayLag) {
		return n.field(n.new.properties, "value")
	}
	return n.field(n.old.properties, "value")
}

func (n *resourceNode) attributeRule(name string) (attribute schema.Attribute, isListed bool) {
	if rule := n.old.rule(); rule != nil {
		attribute, isListed = rule.Attributes[name]
	}
	return attribute, isListed
}

func (n *resourceNode) mayChangeAttribute(name string, path []any) bool {
	attribute, isListed := n.attributeRule(name)
	if attribute.Only != nil {
		isListed = len(path) > 0 && slices.Contains(attribute.Only, text(path[len(path)-1]))
	}
	switch {
	case !attribute.IsFixed && n.dependsOnDisruption(), n.isChangedByOthers(name):
		return true
	case n.updates.truth == no && n.wipes.truth == no:
		return false
	default:
		return !isListed || n.Converge && !attribute.IsFixed || len(attribute.With) > 0 && n.changes.of(attribute.With...) != no
	}
}

// dependsOnDisruption tells whether the update first rewires what the resource depends on, as when a server's port
// gets another address.
func (n *resourceNode) dependsOnDisruption() (found bool) {
	expression.Walk(n.new.properties, func(part any) { found = found || is[string](part) && n.disrupted[part] })
	return found || slices.ContainsFunc(n.new.fields.List("depends_on"), func(name any) bool {
		other := n.stack.decided(text(name))
		return other.disrupts || other.isCreated() != no && other.new != nil && (other.new.rule() == nil || other.new.Rule.Serves)
	})
}

// currentAttribute stands for an attribute as it is before the update.
func (n *resourceNode) currentAttribute(name string) *unknown {
	rule, _ := n.attributeRule(name)
	attribute := &unknown{Key: "attribute " + n.path + " " + name, Why: "an attribute of " + n.path, Drift: expression.Cached}
	attribute.IsPublic = n.old.rule() != nil && schema.IsAddress(name)
	if rule.IsFixed || n.old.is(typeValue) {
		attribute.Drift = expression.Fixed
	} else if slices.Contains(n.old.Uncached, name) {
		attribute.Drift = expression.Live
	}
	if name != "" && name != "show" && !rule.IsUnreadable {
		attribute.Read = sync.OnceValue(func() any {
			if v := n.Cloud.Attribute(n.current, name); v != nil {
				return v
			}
			unread := *attribute
			unread.Read = nil
			return &unread
		})
	}
	return attribute
}
