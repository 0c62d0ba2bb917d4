package heatapi

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// Ref identifies a stack.
type Ref struct{ Name, ID string }

// Stack is Heat's description of a stack.
type Stack struct {
	Ref
	// Status is an action and its state: "CREATE_COMPLETE".
	Status, Reason string
	// UpdatedAt is when the last update began, to the second.
	UpdatedAt string
	Tags      []string
	// ParentID is the stack that holds this one, or "".
	ParentID string
	// RollbackEnabled says that a failed action is undone.
	RollbackEnabled bool
	// Limit is the time after which Heat fails an action, or 0 for the cloud's default.
	Limit time.Duration
	// Parameters has each value as text, and stars for a hidden one.
	Parameters *value.Map
	Outputs    []Output
	// otherRegion is where the outputs were read, or nil for the task's own region.
	otherRegion *Region
	Links       []Link

	Raw *value.Map
}

// Output is one of a stack's outputs.
type Output struct {
	Key   string
	Value any
	// Error says why Heat could not work out the value.
	Error string
}

// Link is the address of an object, or of one that is related to it.
type Link struct{ Relation, URL string }

func decodeStack(fields *value.Map) *Stack {
	limit, _ := value.ScalarText(fields.Get("timeout_mins"))
	minutes, _ := strconv.Atoi(limit)                        // It is null for the cloud's default.
	if outputs := fields.Maps("outputs"); len(outputs) > 1 { // Heat lists them in an order that differs from one process to the next.
		slices.SortFunc(outputs, func(a, b *value.Map) int { return strings.Compare(a.Text("output_key"), b.Text("output_key")) })
		fields.Set("outputs", value.ListOf(outputs))
	}
	return &Stack{
		Ref:       Ref{Name: fields.Text("stack_name"), ID: fields.Text("id")},
		Status:    fields.Text("stack_status"),
		Reason:    fields.Text("stack_status_reason"),
		UpdatedAt: fields.Text("updated_time"),
		ParentID:  fields.Text("parent"),
		// Heat stores an empty list of tags as one empty tag.
		Tags:            slices.DeleteFunc(value.Only[string](fields.List("tags")), func(tag string) bool { return tag == "" }),
		RollbackEnabled: fields.Get("disable_rollback") == false,
		Limit:           time.Duration(minutes) * time.Minute,
		Parameters:      fields.Map("parameters"),
		Outputs:         decodeAll(fields.Maps("outputs"), decodeOutput),
		Links:           decodeAll(fields.Maps("links"), decodeLink),
		Raw:             fields,
	}
}

func decodeOutput(fields *value.Map) Output {
	return Output{Key: fields.Text("output_key"), Value: fields.Get("output_value"), Error: fields.Text("output_error")}
}

func decodeLink(fields *value.Map) Link {
	return Link{Relation: fields.Text("rel"), URL: fields.Text("href")}
}

// linked returns the address of the link with a relation, or "".
func linked(links []Link, relation string) string {
	for _, link := range links {
		if link.Relation == relation {
			return link.URL
		}
	}
	return ""
}

// linkedID returns the id at the end of the link with a relation, or "".
func linkedID(links []Link, relation string) string {
	_, id := path.Split(linked(links, relation))
	return id
}

// RegionWarning says that the outputs were read in another region than the task's, or is "".
func (s *Stack) RegionWarning() string {
	if s.otherRegion == nil {
		return ""
	}
	return fmt.Sprintf("Stack %s has resources in %s, so its outputs were read there. Give %s to manage it.",
		s.Name, s.otherRegion, s.otherRegion.setting())
}

// Action is the first word of the status.
func (s *Stack) Action() string {
	action, _, _ := strings.Cut(s.Status, "_")
	return action
}

// Busy tells whether an action is running, or about to start.
func (s *Stack) Busy() bool {
	return strings.HasSuffix(s.Status, "_IN_PROGRESS") || s.Status == "INIT_COMPLETE"
}

// Failed tells whether the last action failed, whether or not it was rolled back.
func (s *Stack) Failed() bool {
	return strings.HasSuffix(s.Status, "_FAILED") || s.Status == "ROLLBACK_COMPLETE"
}

// IsSettled tells whether the last action was a create or an update that succeeded, so that the resources are
// as the stored inputs define them.
func (s *Stack) IsSettled() bool { return isSettled(s.Status) }

func isSettled(status string) bool { return status == "CREATE_COMPLETE" || status == "UPDATE_COMPLETE" }

// IsInProject tells whether the stack's own address is in a project. An administrator can read any by its id.
func (s *Stack) IsInProject(id string) bool {
	address := linked(s.Links, "self")
	return address == "" || strings.Contains(address, "/"+id+"/stacks/")
}

// Deleted tells whether only the stack's record is left.
func (s *Stack) Deleted() bool { return s.Status == "DELETE_COMPLETE" }

// Exists is false for a nil stack, and for the record of a deleted one.
func (s *Stack) Exists() bool { return s != nil && !s.Deleted() }

// Version changes with every action, except for two updates in the same second. It is "" for a nil stack.
func (s *Stack) Version() string {
	if s == nil {
		return ""
	}
	return s.ID + " " + s.Status + " " + s.UpdatedAt
}

// OutputValues maps each output's name to its value, for a task's result.
func (s *Stack) OutputValues() *value.Map {
	values := value.MapOf()
	for _, output := range s.Outputs {
		values.Set(output.Key, mask.Output{Value: output.Value})
	}
	return values
}

// ResolvedOutputs holds the values of the outputs that Heat could work out. The stack may be nil.
func (s *Stack) ResolvedOutputs() *value.Map {
	values := value.MapOf()
	for i := 0; s != nil && i < len(s.Outputs); i++ {
		values.SetIf(s.Outputs[i].Error == "", s.Outputs[i].Key, s.Outputs[i].Value)
	}
	return values
}
