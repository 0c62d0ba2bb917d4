package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/registry"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// resource is a resource of a template, or the definition that a group gives its members.
type resource struct {
	name string
	// definition holds the type and the properties.
	definition, properties *node
	// isEnabled is true, false or an Unknown.
	isEnabled any
	registry  registry.Registry
	// typeNames has the type as written, and then each name that it is mapped to.
	typeNames []string
	// One of schema and file is set, if the type is known.
	schema *schema.Type
	file   template.File
	// members holds the definitions of a group's or a chain's members.
	members []*resource

	// needs holds the places that name the resources which must be made first.
	needs []*node
	// neededOutputs names the outputs of its template that this stack would fail without.
	neededOutputs map[string]bool
	// secret remembers which hidden parameter its attributes show.
	secret        string
	isSecretKnown bool
}

func (r *resource) typeName() string { return r.typeNames[len(r.typeNames)-1] }

func (r *resource) is(name string) bool { return r.schema != nil && r.schema.Name == name }

// defineResources finds each resource's type and condition, which the references to it are checked against.
func (s *stack) defineResources() (resources []*resource) {
	for _, definition := range s.section("resources").fields() {
		r := &resource{name: definition.name, isEnabled: true, registry: s.registry}
		s.resources[r.name], resources = r, append(resources, r)
		s.checkResourceKeys(definition)
		if condition := definition.field(s.keyword("condition")); condition.v != nil && s.hasConditions() {
			r.isEnabled = s.useCondition(condition)
		} else if !condition.isAbsent && s.hasConditions() {
			s.report(condition, badStructure, condition.name, "%s must not be empty", condition.name)
		}
		r.definition = definition.within(underCondition(r.isEnabled, parsed))
		r.properties = r.definition.field(s.keyword("properties"))
		if kind := r.definition.field(s.keyword("type")); !kind.isAbsent && s.expect(kind.checkedWhen(parsed), badStructure, kind.name, aText) {
			s.findType(r, kind)
		}
	}
	for _, r := range resources { // A group's members may depend on references, and so on the other resources.
		s.defineMembers(r)
	}
	return resources
}

func (s *stack) checkResourceKeys(definition *node) {
	if !s.expect(definition, badStructure, "the definition of resource "+definition.name, aMapping) {
		return
	}
	if definition.field(s.keyword("type")).isAbsent {
		s.reportKey(definition, badStructure, "resource %s has no %s", definition.name, s.keyword("type"))
	}
	known := s.keywords("type", "properties", "metadata", "depends_on", "deletion_policy", "update_policy", "description", "external_id")
	if s.version.IsCloudFormation() { // There Heat ignores any other key.
		definition = definition.asAdvice()
	} else if id := definition.field("external_id"); !id.isAbsent && !s.hasConditions() {
		s.reportKey(id, badStructure, "external_id needs %s", s.versionSince(expression.Newton))
	}
	s.checkKeysSince(definition, "key of a resource", known, s.keyword("condition"), s.hasConditions(), expression.Newton)
}

func (s *stack) checkResource(r *resource) {
	definition := r.definition
	if strings.Contains(r.name, "/") {
		s.reportKey(definition, badStructure, "a resource's name must not contain a slash")
	} else if s.section("parameters").mapping().Has(r.name) {
		s.reportKey(definition, badStructure, "%s is the name of both a parameter and a resource", r.name)
	}
	s.reading = r
	s.checkDependsOn(definition.field(s.keyword("depends_on")))
	if id := definition.field("external_id"); id.v != nil {
		s.walk(id)
		if given := s.valueOf(id); !given.isEmpty() {
			definition = definition.within(inExternal)
		}
	}
	metadata := definition.field(s.keyword("metadata"))
	if r.is(schema.None) {
		definition = definition.within(inNone)
	}
	r.properties = definition.field(s.keyword("properties"))
	for _, field := range []*node{r.properties, metadata, definition.field(s.keyword("update_policy"))} {
		if !field.isAbsent {
			s.checkMappingOfResource(field)
		}
	}
	s.reading = nil
	if description := definition.field(s.keyword("description")); !description.isAbsent {
		s.expect(description.checkedWhen(parsed), badStructure, description.name, aText)
	}
	s.checkPolicies(r, definition)
	if call, isCall := s.callIn(r.properties); isCall && (r.file.Template != nil || r.schema != nil && !r.schema.TakesAnyProperties) {
		s.reportKey(call, badStructure, "a resource's properties must be written out; only each one's value can come from a function")
	} else if r.properties.reach != inExternal {
		s.checkProperties(r)
	}
}

func (s *stack) checkMappingOfResource(field *node) {
	if field.name == s.keyword("update_policy") { // Heat does not order resources by what this refers to.
		s.reading = nil
	}
	if s.expect(field.checkedWhen(parsed), badStructure, field.name, aMapping) {
		s.walk(field)
	}
}

func (s *stack) checkDependsOn(list *node) {
	if list.isAbsent || !s.expect(list.checkedWhen(parsed), badStructure, list.name, aText, aList) {
		return
	}
	if id := list.parent.field("external_id"); !list.isEmpty() && id.kind() == aText && !id.isEmpty() {
		s.reportKey(list, badStructure, "a resource with external_id must not have depends_on")
	}
	for _, name := range list.asList() {
		if s.expect(name.checkedWhen(parsed), badStructure, "an item of "+list.name, aText) {
			s.findResource(name, linked)
		}
	}
}

func (s *stack) checkPolicies(r *resource, definition *node) {
	policies := []string{"Delete", "Retain", "Snapshot"}
	if s.version.IsAtLeast(expression.Newton) {
		policies = append(policies, "delete", "retain", "snapshot")
	}
	deletion := r.definition.field(s.keyword("deletion_policy"))
	s.walk(deletion)
	for _, policy := range s.outcomes(deletion) {
		switch name, isText := policy.text(); {
		case deletion.isAbsent || !s.expect(policy, badStructure, deletion.name, aText, null) || !isText:
		case !slices.Contains(policies, name):
			s.report(policy.checkedWhen(parsed), badStructure, name, "%s must be one of %s", deletion.name, strings.Join(policies, ", "))
		case strings.EqualFold(name, "snapshot") && r.schema != nil && r.schema.IsShipped() && !r.schema.Snapshots:
			s.report(policy.within(definition.reach), badStructure, name, "type %s does not take the deletion policy Snapshot", r.schema.Name)
		}
	}
	if update := definition.field(s.keyword("update_policy")); update.kind() == aMapping && r.schema != nil && r.schema.IsShipped() {
		if len(r.schema.UpdatePolicy) == 0 && !update.isEmpty() {
			s.reportKey(update, unknownProperty, "type %s takes no %s", r.schema.Name, update.name)
			return
		}
		propertyChecker{stack: s, kind: &schema.Type{Name: update.name}, converts: s.checkType}.checkFields(s.valueOf(update), r.schema.UpdatePolicy, nil)
	}
}
