// Package stack plans a Heat stack's creation, update and deletion, for every module that keeps one.
package stack

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// What to do with a stack that is found failed.
const (
	OnFailedUpdate   = "update"
	OnFailedFail     = "fail"
	OnFailedRecreate = "recreate"
)

// Spec is the stack that is wanted, and how to get there.
type Spec struct {
	Name   string
	Inputs template.Inputs
	// Tags and Rollback keep their stored values when nil.
	Tags     []string
	Rollback *bool

	Force, Converge bool
	// Partial keeps the stored inputs that Inputs does not give, less ClearParameters.
	Partial         bool
	ClearParameters []string
	IgnoreHidden    bool
	OnFailed        string
	// KeepExisting never updates a stack.
	KeepExisting bool
	// Prevent takes effect with the hook Foreseen.
	Prevent []plan.Rule

	Wait bool
	// Timeout bounds all of a task's waiting.
	Timeout      time.Duration
	LongestPause time.Duration
}

// Stack carries out a Spec.
type Stack struct {
	Spec
	client   *heatapi.Client
	run      *engine.Run
	deadline time.Time

	Hooks Hooks
}

// Hooks let a module take part. Each may be nil, and is given a nil stack when there is none.
type Hooks struct {
	// Seen receives the stack each time that it is read.
	Seen func(*heatapi.Stack)
	// Admit may refuse to touch the stack that is found, and returns the inputs that are wanted for it.
	Admit func(*heatapi.Stack) (template.Inputs, error)
	// Foreseen receives what a write will do to the resources.
	Foreseen func(plan.Plan)
	// Describe restates the changes of the stack's inputs. It must not drop them all.
	Describe func(*heatapi.Stack, []engine.Change) []engine.Change
}

// New starts the clock on a Spec.
func New(spec Spec, client *heatapi.Client, run *engine.Run) *Stack {
	return &Stack{Spec: spec, client: client, run: run, deadline: time.Now().Add(spec.Timeout)}
}

func (s *Stack) seen(stack *heatapi.Stack) {
	if s.Hooks.Seen != nil {
		s.Hooks.Seen(stack)
	}
}

func (s *Stack) admit(stack *heatapi.Stack) (err error) {
	if s.Hooks.Admit != nil {
		s.Inputs, err = s.Hooks.Admit(stack)
	}
	return err
}

func (s *Stack) plan(state, verb string) engine.Plan {
	return engine.Plan{Subject: "Stack " + s.Name, State: state, Verb: verb}
}

// Present plans the stack's creation or update.
func (s *Stack) Present(ctx context.Context) (engine.Plan, error) {
	s.withdrawForecast()
	for {
		current, stored, err := s.read(ctx)
		if err != nil {
			return engine.Plan{}, err
		}
		if current == nil {
			return s.planCreate(ctx)
		}
		diff, err := s.compare(ctx, current, stored)
		if err != nil {
			return engine.Plan{}, err
		}
		if !current.Busy() {
			return s.planSettled(ctx, current, diff)
		}
		// An action that is already bringing what is wanted is joined; any other is waited out, since
		// an update would silently cut it short.
		joining := (current.Action() == "CREATE" || current.Action() == "UPDATE") && (len(diff.changes) == 0 || s.KeepExisting)
		if joining && !s.Wait && !s.forced() {
			return s.plan("is "+current.Status, ""), nil
		}
		ended, err := s.waitOut(ctx, current.Ref)
		if err != nil && !joining {
			err = fmt.Errorf("nothing was sent, because an earlier action must end first: %w", err)
		}
		if err != nil {
			return engine.Plan{}, err
		}
		if joining && ended.Failed() {
			return engine.Plan{}, s.failure(ctx, ended)
		}
	}
}

func (s *Stack) forced() bool { return s.Force || s.Converge }

// read returns the stack and its inputs, or nil if there is none.
func (s *Stack) read(ctx context.Context) (current *heatapi.Stack, stored template.Inputs, err error) {
	ref, err := s.client.Find(ctx, s.Name)
	if ref != nil {
		err = transport.Together(
			func() (err error) { current, err = s.client.Show(ctx, *ref, true); return err },
			func() (err error) { stored, err = s.client.Inputs(ctx, *ref); return err },
		)
	}
	switch {
	case ref != nil && transport.Status(err) == http.StatusNotFound: // Deleted, or tidied up, during the reads.
		return nil, stored, fmt.Errorf("%w; %w", err, engine.ErrStale)
	case err != nil:
		return nil, stored, err
	case current != nil && current.Deleted() && heatapi.IsID(s.Name):
		current = nil
	case current != nil && current.Deleted():
		return nil, stored, engine.ErrStale // The name is free in a moment.
	}
	if err := s.admit(current); err != nil {
		return nil, stored, err
	}
	template.HideSecrets(&s.run.Secrets, stored, s.Inputs)
	s.seen(current)
	return current, stored, nil
}

// planSettled decides about a stack on which no action runs.
func (s *Stack) planSettled(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	unchanged := s.plan("is deployed", "")
	differs := len(diff.changes) > 0
	switch {
	case current.Failed():
		return s.planRepair(ctx, current, diff)
	case differs && s.KeepExisting:
		unchanged.Notes = []string{"It differs in its " + diff.fields() + ", and is left alone because update is False."}
		return unchanged, nil
	case current.Action() == "SUSPEND" && (differs || s.forced()):
		return unchanged, fmt.Errorf("stack %s is suspended, so Heat cannot update it; resume it first", s.Name)
	case current.Action() == "SUSPEND":
		s.run.Warn("Stack %s is suspended.", s.Name)
		return unchanged, nil
	case differs:
		return s.planUpdate(ctx, current, diff, "It differed in its "+diff.fields()+".")
	case s.forced():
		diff.changeStatus(current)
		return s.planUpdate(ctx, current, diff, "No input differed; force or converge asks for an update regardless.")
	default:
		return unchanged, nil
	}
}

func (s *Stack) planRepair(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	failure := s.client.Diagnose(ctx, current)
	switch {
	case s.KeepExisting:
		return engine.Plan{}, fmt.Errorf("%w; set update: True to update it again", failure)
	case s.OnFailed == OnFailedFail:
		return engine.Plan{}, fmt.Errorf("%w; set on_failed: update to update it again", failure)
	case current.Action() == "DELETE" || current.Action() == "SUSPEND":
		return engine.Plan{}, fmt.Errorf("%w; Heat cannot update it from there, so delete or resume it first", failure)
	}
	note := "It was " + current.Status + "." // The old cause may quote a hidden value that this task does not know.
	if s.OnFailed == OnFailedRecreate {
		switch never, err := s.client.NeverCompleted(ctx, current.Ref); {
		case err != nil:
			return engine.Plan{}, err
		case never:
			return s.planRecreate(ctx, current, diff.stored, note)
		}
		note += " It is not recreated, since it may once have been complete."
	}
	diff.changeStatus(current)
	return s.planUpdate(ctx, current, diff, note)
}

// Absent plans the stack's deletion.
func (s *Stack) Absent(ctx context.Context) (engine.Plan, error) {
	s.withdrawForecast()
	plan := s.plan("is absent", "deleted")
	plan.NotFound = true
	ref, err := s.client.Find(ctx, s.Name)
	if ref == nil {
		return plan, err
	}
	current, err := s.client.Show(ctx, *ref, false)
	if err == nil && !current.Deleted() {
		err = s.admit(current)
	}
	switch {
	case heatapi.IsNotFound(err):
		return plan, nil
	case err != nil:
		return plan, err
	case current.Deleted() || current.Status == "DELETE_IN_PROGRESS":
		if !s.Wait {
			plan.State = "is " + current.Status
			return plan, nil
		}
		ended, err := s.waitOut(ctx, *ref)
		return plan, s.requireDeleted(ctx, ended, err)
	}
	plan.Changes = []engine.Change{{Field: "stack", Old: current.Name}}
	plan.Notes = s.notWaiting()
	plan.Apply = func(ctx context.Context) error { return s.remove(ctx, current.Ref, s.Wait) }
	err = s.foresee(&plan, "delete", s.deletions(ctx, current.Ref, nil, "with the stack"))
	if heatapi.IsNotFound(err) {
		return plan, engine.ErrStale
	}
	return plan, err
}

func (s *Stack) notWaiting() []string {
	if s.Wait {
		return nil
	}
	return []string{"The task does not wait for Heat to finish."}
}
