package salt

import (
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// StateReturn is the outcome as a state's return.
func StateReturn(name any, out engine.Outcome) *value.Map {
	var result any = out.Err == nil
	if out.Pending {
		result = nil
	}
	changes := value.MapOf()
	for _, change := range out.Changes {
		if change.Brief != nil {
			change.Old, change.New = change.Brief.Old, change.Brief.New
		} else {
			change.Old, change.New = value.Differing(change.Old, change.New)
		}
		change.PutIn(changes, value.MapOf("old", change.Old, "new", change.New))
	}
	comment := strings.TrimSpace(out.Message + "\n" + out.Detail)
	state := value.MapOf("name", name, "result", result, "changes", changes, "comment", comment)
	if len(out.Warnings) > 0 {
		state.Set("warnings", out.Warnings)
	}
	for key, v := range out.Returned.All() {
		if !state.Has(key) && key != "state" {
			state.Set(key, v)
		}
	}
	return state
}
