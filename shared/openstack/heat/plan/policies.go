package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// This file has the rules of particular types that their schemas do not state. Heat's preview applies
// most of them, but its answer cannot be trusted for a resource that has a reference.

const typeServer = "OS::Nova::Server"

func alwaysReplaced(d *definition) bool {
	return d.resolvedType == "OS::Neutron::Port" && d.property("replacement_policy") == "REPLACE_ALWAYS" ||
		d.resolvedType == "OS::Heat::UpdateWaitConditionHandle"
}

// replacesByPolicy tells whether changing a property replaces the resource even if the schema allows
// an update.
func replacesByPolicy(n *resourceNode, property string) bool {
	policy := func(name, fallback string) any {
		return orElse(n.new.property(name), orElse(n.old.property(name), fallback))
	}
	isNot := func(v any, word string) bool { given, _ := v.(string); return given != word }
	switch n.new.resolvedType + " " + property {
	case typeServer + " flavor":
		return isNot(policy("flavor_update_policy", "RESIZE"), "RESIZE")
	case "OS::Heat::TestResource value":
		replaces, known := value.Bool(policy("update_replace", "false"))
		return replaces || !known
	case "AWS::EC2::EIPAssociation AllocationId", "AWS::EC2::EIPAssociation EIP", "OS::Heat::Stack context":
		return true
	case "OS::Mistral::ExternalResource input":
		return n.new.property("replace_on_change_inputs") != nil
	case typeServer + " user_data":
		return isNot(policy("user_data_update_policy", "REPLACE"), "IGNORE")
	default:
		return destroysDespitePreview(n, property)
	}
}

// destroysDespitePreview tells whether a change destroys the resource although the preview may call it
// an update.
func destroysDespitePreview(n *resourceNode, property string) bool {
	switch {
	case n.new.resolvedType == typeServer:
		// A rebuild wipes the disk.
		return property == "image" || property == "user_data" && n.new.property("user_data_update_policy") == "REBUILD"
	case strings.HasSuffix(n.new.resolvedType, "Deployment") && slices.Contains([]string{"config", "input_values"}, property):
		_, config := splitCall(section(n.new.raw, "properties").Get("config"))
		source := cmp.Or(n.stack.resource(text(config)).new, n.new)
		return contains(source.property("inputs"), func(v any) bool {
			input, _ := v.(*value.Map)
			replaces, _ := value.Bool(input.Get("replace_on_change"))
			return replaces
		})
	default:
		return false
	}
}
