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
		return s.types.find(name) != nil
	})
	switch file, isRead := s.inputs.Files[r.typeName()]; {
	case !isFound:
		s.reportUnknownType(r, kind, written)
	case !template.IsTemplateName(r.typeName()):
		if r.schema = s.types.find(r.typeName()); r.schema.IsDeprecated {
			s.report(kind.asAdvice(), deprecated, r.schema.Name, "type %s is deprecated%s", r.schema.Name, useInstead(schema.NameOfClass(r.schema.Successor)))
		}
	case isRead:
		r.file, r.neededOutputs = file, map[string]bool{}
		s.usedFiles[r.typeName()] = s.usedFiles[r.typeName()] || kind.reach == whole
	case kind.source != nil || kind.name != s.keyword("type"):
		s.report(kind.asAdvice(), unreadableFile, written, "this template is not sent to Heat, because it is not written as a type; map a type to it in resource_registry")
	}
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
	} else if s.types.Cloud == nil {
		kind = kind.unlessPlugin()
	}
	if s.types.Cloud != nil && schema.Shipped(name) != nil {
		s.report(kind, unknownType, name, "this cloud does not offer type %s to this user", name)
		return
	}
	if template.IsTemplateName(s.givenIn(template.Registry).Text(name)) {
		s.report(kind, unknownType, name, "the registry's entry for %s does not apply inside the template that it names", name)
		return
	}
	s.report(kind, unknownType, name, "%s", s.describeUnknown(kind, "type", name, slices.Concat(s.types.allNames(), s.givenIn(template.Registry).Keys())))
}
