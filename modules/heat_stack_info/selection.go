package heatstackinfo

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/glob"
	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// selection is the options that choose stacks.
type selection struct {
	connection                   connector
	name, status, owner, project string
	tags                         []string

	client *heatapi.Client
}

func (s *selection) options() option.Set {
	return option.Set{
		{Name: "name", Into: &s.name, Help: "The stack's name or id, or a pattern for names, with `*`, `?` and `[...]`."},
		{Name: "tags", Into: &s.tags, Help: "Tags that a stack must all have."},
		{Name: "status", Into: &s.status, Help: "A status such as `CREATE_COMPLETE`, or its end: `COMPLETE`, `FAILED` or `IN_PROGRESS`."},
		{Name: "owner", Aliases: []string{"owner_id"}, Into: &s.owner, Help: "The name or id of a stack whose nested stacks are wanted."},
		{Name: "project", Aliases: []string{"project_id"}, Into: &s.project, Help: "The name or id of the project."},
	}
}

// stackActions and actionStates are the two halves of a stack's status.
var (
	stackActions = []string{"INIT", "CREATE", "UPDATE", "DELETE", "ROLLBACK", "SUSPEND", "RESUME", "ADOPT", "SNAPSHOT", "CHECK", "RESTORE"}
	actionStates = []string{"COMPLETE", "FAILED", "IN_PROGRESS"}
)

// warnOfUnknownStatus does not fail the task, because Tenon 0.1.0 accepted any status.
func (s *selection) warnOfUnknownStatus(run *engine.Run) {
	state := strings.ToUpper(s.status)
	if action, rest, _ := strings.Cut(state, "_"); slices.Contains(stackActions, action) {
		state = rest
	}
	if s.status != "" && !slices.Contains(actionStates, state) {
		run.Warn("Option status matches no stack, because Heat has no status %q. "+
			"Give COMPLETE, FAILED or IN_PROGRESS, or a full status such as CREATE_COMPLETE.", s.status)
	}
}

func (s *selection) isPattern() bool { return strings.ContainsAny(s.name, "*?[") }

// matching returns the summaries of the stacks, from one list.
func (s *selection) matching(ctx context.Context) ([]*heatapi.Stack, error) {
	if s.isPattern() && !glob.IsValid(s.name) {
		return nil, fmt.Errorf("option name: %q is not a valid pattern", s.name)
	}
	// A cloud may hide stacks with certain tags from lists, but a task that names a tag must find them.
	filter := heatapi.Filter{WithHidden: len(s.tags) > 0}
	if heatapi.IsID(s.name) {
		filter.ID = s.name
	} else if !s.isPattern() {
		filter.Name = s.name
	}
	// An administrator's list has the stacks of every project, and a name is unique only within one.
	if s.name != "" && filter.ID == "" && s.owner == "" {
		filter.ProjectID = s.client.ProjectID()
	}
	if s.project != "" {
		id, err := s.connection.FindProject(ctx, s.project)
		if err != nil {
			return nil, err
		}
		filter.ProjectID = id
	}
	if s.owner != "" {
		owner, err := s.findOwner(ctx, filter.ProjectID)
		if owner == nil {
			return nil, err
		}
		filter.OwnerID = owner.ID
	}
	stacks, err := s.client.List(ctx, filter)
	return slices.DeleteFunc(stacks, func(stack *heatapi.Stack) bool { return !s.selects(stack) }), err
}

func (s *selection) selects(stack *heatapi.Stack) bool {
	status := strings.ToUpper(s.status)
	hasStatus := status == "" || stack.Status == status || stack.Status == stack.Action()+"_"+status
	lacksTag := slices.ContainsFunc(s.tags, func(tag string) bool { return !slices.Contains(stack.Tags, tag) })
	return hasStatus && !lacksTag && (!s.isPattern() || glob.Match(s.name, stack.Name))
}

// findOwner looks in the project that the task names, if any. Heat itself looks a name up only in the user's own.
func (s *selection) findOwner(ctx context.Context, projectID string) (*heatapi.Ref, error) {
	if projectID == "" || projectID == s.client.ProjectID() || heatapi.IsID(s.owner) {
		return s.client.Find(ctx, s.owner)
	}
	named, err := s.client.List(ctx, heatapi.Filter{Name: s.owner, ProjectID: projectID})
	if len(named) == 0 {
		return nil, err
	}
	return &named[0].Ref, nil
}
