package heatapi

import (
	"cmp"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// Ref identifies a stack.
type Ref struct{ Name, ID string }

// Stack is Heat's description of a stack.
type Stack struct {
	Ref
	// Status is an action and its state: "CREATE_COMPLETE".
	Status string
	Fields *value.Map
}

func newStack(fields *value.Map) *Stack {
	return &Stack{Ref{fields.Text("stack_name"), fields.Text("id")}, fields.Text("stack_status"), fields}
}

// Action is the first word of the status.
func (s *Stack) Action() string {
	action, _, _ := strings.Cut(s.Status, "_")
	return action
}

// Busy tells whether an action is running, or about to.
func (s *Stack) Busy() bool {
	return strings.HasSuffix(s.Status, "_IN_PROGRESS") || s.Status == "INIT_COMPLETE"
}

// Failed tells whether the last action failed, whether or not it was rolled back.
func (s *Stack) Failed() bool {
	return strings.HasSuffix(s.Status, "_FAILED") || s.Status == "ROLLBACK_COMPLETE"
}

// Deleted tells whether only the stack's record is left.
func (s *Stack) Deleted() bool { return s.Status == "DELETE_COMPLETE" }

// Reason is Heat's word on the status.
func (s *Stack) Reason() string { return s.Fields.Text("stack_status_reason") }

// RollsBack tells whether a failed action is undone.
func (s *Stack) RollsBack() bool { return s.Fields.Get("disable_rollback") == false }

// Tags lists the stack's tags. Heat stores an empty string as a tag, which is none.
func (s *Stack) Tags() []string {
	tags := []string{}
	for _, tag := range value.Only[string](s.Fields.List("tags")) {
		if tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}

// Outputs maps each output's name to its value.
func (s *Stack) Outputs() *value.Map {
	outputs := value.MapOf()
	for _, output := range s.Fields.Maps("outputs") {
		outputs.Set(output.Text("output_key"), output.Get("output_value"))
	}
	return outputs
}

// resultKeys pairs the keys of openstack.cloud's result with Heat's. Heat's reply lacks many of
// them, and they are null there too.
var resultKeys = [][2]string{
	{"added"},
	{"capabilities"},
	{"created_at", "creation_time"},
	{"deleted"},
	{"deleted_at", "deletion_time"},
	{"description"},
	{"environment"},
	{"environment_files"},
	{"files"},
	{"files_container"},
	{"is_rollback_disabled", "disable_rollback"},
	{"notification_topics"},
	{"owner_id", "stack_owner"},
	{"parameters"},
	{"parent_id", "parent"},
	{"replaced"},
	{"template"},
	{"template_description"},
	{"template_url"},
	{"timeout_mins"},
	{"unchanged"},
	{"updated"},
	{"updated_at", "updated_time"},
	{"user_project_id", "stack_user_project_id"},
}

// Result describes the stack with the keys that openstack.cloud.stack returns.
func (s *Stack) Result() *value.Map {
	result := value.MapOf(
		"id", mask.Verbatim{Value: s.ID},
		"name", mask.Verbatim{Value: s.Name},
		"stack_name", mask.Verbatim{Value: s.Name},
		"status", mask.Verbatim{Value: s.Status},
		"status_reason", mask.Message(s.Reason()),
		"tags", s.Tags(),
		"links", mask.Verbatim{Value: s.Fields.Get("links")},
		"outputs", value.Rebuild(s.Fields.Get("outputs"), outputResult),
	)
	for _, keys := range resultKeys {
		result.Set(keys[0], s.Fields.Get(cmp.Or(keys[1], keys[0])))
	}
	return result
}

func outputResult(v any) any {
	fields, _ := v.(*value.Map)
	output := fields.Clone()
	for _, key := range []string{"output_key", "output_value"} {
		output.Set(key, mask.Verbatim{Value: output.Get(key)})
	}
	if fault := output.Text("output_error"); fault != "" {
		output.Set("output_error", mask.Message(fault))
	}
	return output
}
