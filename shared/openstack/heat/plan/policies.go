package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// These are the rules of particular types that a schema does not tell. The preview knows most of
// them, but its false alarm can hide its verdict.

const typeServer = "OS::Nova::Server"

func alwaysReplaced(d *definition) bool {
	return d.resolved == "OS::Neutron::Port" && d.property("replacement_policy") == "REPLACE_ALWAYS" ||
		d.resolved == "OS::Heat::UpdateWaitConditionHandle"
}

// replacesByPolicy tells whether a change of a property that could be updated replaces all the same.
func replacesByPolicy(n *node, property string) bool {
	policy := func(name, fallback string) any {
		return orElse(n.new.property(name), orElse(n.old.property(name), fallback))
	}
	isNot := func(v any, word string) bool { given, _ := v.(string); return given != word }
	switch n.new.resolved + " " + property {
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
		return destroysUnseen(n, property)
	}
}

// destroysUnseen tells whether a change loses the resource although the preview may call it an update.
func destroysUnseen(n *node, property string) bool {
	switch {
	case n.new.resolved == typeServer:
		// A rebuild wipes the disk.
		return property == "image" || property == "user_data" && n.new.property("user_data_update_policy") == "REBUILD"
	case strings.HasSuffix(n.new.resolved, "Deployment") && slices.Contains([]string{"config", "input_values"}, property):
		_, config := call(section(n.new.raw, "properties").Get("config"))
		source := cmp.Or(n.frame.node(text(config)).new, n.new)
		return holds(source.property("inputs"), func(v any) bool {
			input, _ := v.(*value.Map)
			replaces, _ := value.Bool(input.Get("replace_on_change"))
			return replaces
		})
	default:
		return false
	}
}
