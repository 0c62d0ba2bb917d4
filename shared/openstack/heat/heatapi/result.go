package heatapi

import (
	"cmp"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// resultKeys lists the keys of openstack.cloud's result, each with Heat's key if that differs. Heat's
// reply lacks many of them. Those are null, as they are in openstack.cloud.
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
		"status_reason", mask.Message(s.Reason),
		"tags", s.Tags,
		"links", mask.Verbatim{Value: s.Raw.Get("links")},
		"outputs", value.Rebuild(s.Raw.Get("outputs"), outputResult),
	)
	for _, keys := range resultKeys {
		result.Set(keys[0], s.Raw.Get(cmp.Or(keys[1], keys[0])))
	}
	return result
}

func outputResult(v any) any {
	fields, _ := v.(*value.Map)
	output := fields.Clone()
	output.Set("output_key", mask.Verbatim{Value: output.Get("output_key")})
	output.Set("output_value", mask.Output{Value: output.Get("output_value")})
	if message := output.Text("output_error"); message != "" {
		output.Set("output_error", mask.Message(message))
	}
	return output
}
