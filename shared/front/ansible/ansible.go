// Package ansible speaks the protocol of Ansible's binary modules.
package ansible

import (
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Request is a task's options, and what Ansible says about the run.
type Request struct {
	Args        *value.Map
	Check, Diff bool
	// FromAnsible is false when a person or a script wrote the arguments.
	FromAnsible bool
	SearchPath  []string
}

// Read separates Ansible's own keys, and the action plugin's, from the user's.
func Read(flat *value.Map) Request {
	request := Request{
		Args:       value.MapOf(),
		SearchPath: value.Only[string](flat.List("_tenon_search_path")),
	}
	request.Check, _ = value.Bool(flat.Get("_ansible_check_mode"))
	request.Diff, _ = value.Bool(flat.Get("_ansible_diff"))
	for key, v := range flat.All() {
		if strings.HasPrefix(key, "_ansible_") || strings.HasPrefix(key, "_tenon_") {
			request.FromAnsible = true
		} else {
			request.Args.Set(key, v)
		}
	}
	return request
}

// Result is the outcome as a module's result.
func Result(out engine.Outcome, withDiff bool) *value.Map {
	result := value.MapOf("changed", out.Changed, "msg", out.Message)
	if out.Err != nil {
		result.Set("failed", true)
	}
	if len(out.Warnings) > 0 {
		result.Set("warnings", out.Warnings)
	}
	diff := value.MapOf()
	if withDiff && len(out.Changes) > 0 {
		before, after := engine.Sides(out.Changes)
		diff = value.MapOf("before", byLine(before), "after", byLine(after))
	}
	diff.SetIf(out.Detail != "", "prepared", out.Detail)
	result.SetIf(withDiff && diff.Len() > 0, "diff", diff)
	result.Update(out.Returned)
	return result
}

// byLine splits text of several lines into a list. Ansible prints each side of a diff as JSON, in
// which a whole script would be one line.
func byLine(v any) any {
	if text, ok := v.(string); ok && strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		return strings.Split(text, "\n")
	}
	return value.Rebuild(v, byLine)
}
