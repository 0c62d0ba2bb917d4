package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// findType follows a type through the registry.
func (s *stack) findType(r *resource, kind *node) {
	s.AddResource()
	written, isText := kind.text()
	if !isText {
		return
	}
	var isFound bool
	r.typeNames, isFound = r.registry.Resolve(r.name, written, func(name string) bool {
		s.Spend(expression.MappingCost + expression.ReadingCost*r.registry.Size())
		return s.typeCalled(name) != nil
	})
	switch file, isRead := s.inputs.Files[r.typeName()]; {
	case !isFound:
		s.reportUnknownType(r, kind, written)
	case !template.IsTemplateName(r.typeName()):
		if r.schema = s.typeCalled(r.typeName()); r.schema.IsDeprecated {
			s.report(kind.asAdvice(), deprecated, r.schema.Name, "type %s is deprecated%s", r.schema.Name, successorOf(r.schema))
		}
	case isRead:
		r.file, r.neededOutputs = file, map[string]bool{}
		s.usedFiles[r.typeName()] = s.usedFiles[r.typeName()] || kind.reach == whole
	case kind.source != nil || kind.name != s.word("type"):
		s.report(kind.asAdvice(), unreadableFile, written, "this template is not sent to Heat, because it is not written as a type; map a type to it in resource_registry")
	}
}

func successorOf(kind *schema.Type) string {
	if kind.Successor == "" {
		return ""
	}
	for _, name := range schema.Names() {
		if schema.Shipped(name).Class == kind.Successor {
			return "; use " + name
		}
	}
	return ""
}

func (s *stack) reportUnknownType(r *resource, kind *node, name string) {
	if targets := r.registry.Targets(r.name, name); len(targets) > 0 { // The mistake is in what the registry maps it to.
		if entry := s.environment().field(template.Registry).field(name); entry.v == targets[0] {
			kind = entry.within(kind.reach)
		}
		name = targets[0]
	}
	if !strings.Contains(name, "::") && (strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".json")) {
		s.report(kind, unknownType, name, "Heat takes a type as a template only if it ends in .yaml or .template")
		return
	} else if !s.types.AreAll() {
		kind = kind.within(mayBePlugin)
	}
	if schema.Shipped(name) != nil {
		s.report(kind, unknownType, name, "this cloud does not offer type %s to this user", name)
		return
	}
	s.report(kind, unknownType, name, "%s", s.unknown("type", name, slices.Concat(s.types.Names(), s.givenIn(template.Registry).Keys())))
}
