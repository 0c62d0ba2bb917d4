package stack

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// planCreate takes the steps that come before the creation, if any.
func (s *Stack) planCreate(ctx context.Context, first ...forecaster) (engine.Plan, error) {
	plan := s.plan("", "created")
	if heatapi.IsID(s.Name) {
		return plan, fmt.Errorf("there is no stack with the id %s; to create one, give a name", s.Name)
	}
	plan.Changes = []engine.Change{{Field: "stack", New: s.Name}}
	if s.Inputs.Top.Template == nil {
		plan.Missing = fmt.Errorf("there is no stack %s, and creating it takes template or template_content", s.Name)
		return plan, nil
	}
	diff, err := s.compare(ctx, nil, template.Inputs{})
	if err != nil {
		return plan, err
	}
	plan.Changes, plan.Notes = append(plan.Changes, diff.changes...), s.notWaiting()
	plan.Rehearse = func(ctx context.Context) error {
		return s.rehearsed("creating", s.client.PreviewCreate(ctx, s.body(nil, diff, "")))
	}
	plan.Apply = func(ctx context.Context) error {
		ref, err := s.client.Create(ctx, s.body(nil, diff, s.nextRecord(diff, false)))
		if err != nil {
			return s.refused("creating", err)
		}
		if s.hasTwin(ctx, ref) {
			if err := s.yield(ctx, ref); err != nil {
				return err
			}
		}
		return s.follow(ctx, s.watch(ref, ""))
	}
	err = s.foresee(&plan, "create", append(first, diff.additions)...)
	return plan, err
}

func (s *Stack) planUpdate(ctx context.Context, current *heatapi.Stack, diff *difference, why string) (engine.Plan, error) {
	plan := s.plan("", "updated")
	plan.Regardless = s.forced() || current.Failed()
	plan.Changes, plan.Notes = diff.changes, slices.Concat([]string{why}, diff.notes, s.notWaiting())
	preview := sync.OnceValues(func() (*value.Map, error) { return s.preview(ctx, current, diff) })
	plan.Rehearse = func(context.Context) error {
		_, err := preview()
		return s.rehearsed("updating", err)
	}
	plan.Apply = func(ctx context.Context) error {
		body := s.body(current, diff, s.nextRecord(diff, s.Partial))
		marker, err := s.client.Marker(ctx, current.Ref)
		if err != nil {
			return err
		}
		// Heat has no conditional update. A last look narrows the time in which one can be cut short.
		if now, err := s.client.Show(ctx, current.Ref, false); err != nil {
			return err
		} else if now.Status != current.Status {
			return engine.ErrStale
		}
		if err := s.client.Update(ctx, current.Ref, body, s.Partial); err != nil {
			return s.refused("updating", err)
		}
		return s.follow(ctx, s.watch(current.Ref, marker))
	}
	err := s.foresee(&plan, "update", func() ([]step, error) { return s.updates(ctx, current, diff, preview) })
	return plan, err
}

func (s *Stack) planRecreate(ctx context.Context, current *heatapi.Stack, stored template.Inputs, why string) (engine.Plan, error) {
	plan, err := s.planCreate(ctx, s.deletions(ctx, current.Ref, &stored, "on_failed: recreate"))
	if err != nil {
		return plan, err
	}
	plan.Verb, plan.Notes = "deleted and created again", append([]string{why}, plan.Notes...)
	plan.Changes[0] = engine.Change{Field: "status", Old: current.Status, New: "CREATE_COMPLETE"}
	create := plan.Apply
	plan.Rehearse = func(ctx context.Context) error {
		diff, err := s.compare(ctx, nil, template.Inputs{})
		if err != nil {
			return err
		}
		body := s.body(nil, diff, "")
		body.Set("stack_name", "preview-"+current.ID) // Heat refuses to preview a name that is taken.
		return s.rehearsed("creating", s.client.PreviewCreate(ctx, body))
	}
	plan.Apply = func(ctx context.Context) error {
		// Inputs that Heat would refuse must not cost the old stack.
		if err := plan.Rehearse(ctx); err != nil {
			return err
		}
		if err := s.remove(ctx, current.Ref, true); err != nil {
			return err
		}
		return create(ctx)
	}
	return plan, nil
}

// body is the request to create a stack or, given the current one, to update it.
func (s *Stack) body(current *heatapi.Stack, diff *difference, record string) *value.Map {
	files := diff.send.FileTexts()
	if record != "" {
		files.Set(digestFile, record)
	}
	body := value.MapOf("environment", diff.send.Environment, "files", files)
	tags, isUpdate := s.Tags, current != nil
	if tags == nil && isUpdate {
		tags = current.Tags() // A full update clears the tags that it does not repeat.
	}
	partial := isUpdate && s.Partial
	body.SetIf(!isUpdate, "stack_name", s.Name)
	body.SetIf(diff.send.Top.Template != nil, "template", diff.send.Top.Template)
	body.SetIf(len(tags) > 0 || partial && len(current.Tags()) > 0, "tags", strings.Join(tags, ","))
	body.SetIf(s.Rollback != nil, "disable_rollback", s.Rollback != nil && !*s.Rollback)
	body.SetIf(s.Timeout >= time.Minute, "timeout_mins", int(math.Ceil(s.Timeout.Minutes())))
	body.SetIf(isUpdate, "converge", s.Converge)
	body.SetIf(partial && len(s.ClearParameters) > 0, "clear_parameters", s.ClearParameters)
	return body
}

func (s *Stack) refused(doing string, err error) error {
	if kind := heatapi.ErrorType(err); kind == "StackExists" || kind == "ActionInProgress" {
		err = fmt.Errorf("%w; %w", err, engine.ErrStale)
	}
	return fmt.Errorf("%s stack %s: %w", doing, s.Name, err)
}

// rehearsed turns the answer to a preview into the failure that a real run would meet, if any.
func (s *Stack) rehearsed(doing string, err error) error {
	switch {
	case err == nil:
		return nil
	case transport.Status(err) == http.StatusBadRequest || transport.Status(err) == http.StatusConflict:
		return s.refused(doing, err)
	default:
		s.run.Warn("Heat could not preview stack %s, so a real run may yet be refused: %v", s.Name, err)
		return nil
	}
}

func (s *Stack) remove(ctx context.Context, ref heatapi.Ref, wait bool) error {
	marker, err := s.client.Marker(ctx, ref)
	if err != nil && !heatapi.IsNotFound(err) {
		return err
	}
	if err := s.client.Delete(ctx, ref); err != nil {
		return s.refused("deleting", err)
	}
	if !wait {
		return nil
	}
	watch := s.watch(ref, marker)
	err = s.settle(ctx, watch)
	return s.requireDeleted(ctx, watch.Last, err)
}
