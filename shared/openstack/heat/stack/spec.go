package stack

import (
	"time"

	"tenon/shared/openstack/heat/template"
)

// What to do with a stack that is found failed.
const (
	OnFailedUpdate   = "update"
	OnFailedFail     = "fail"
	OnFailedRecreate = "recreate"
)

// What to do about someone else's running action.
const (
	OnBusyWait = "wait"
	OnBusyFail = "fail"
)

// What to do about drift.
const (
	DriftIgnore = "ignore"
	DriftReport = "report"
	DriftFail   = "fail"
	DriftRepair = "repair"
)

// Spec is the desired stack, and how to deploy it.
type Spec struct {
	Name   string
	Inputs template.Inputs
	// Tags and Rollback keep their stored values when nil.
	Tags     []string
	Rollback *bool

	// Force updates the stack even if nothing differs. Converge also has Heat check the real resources.
	Force, Converge bool
	// Partial keeps the stored inputs that Inputs does not give, except for ClearParameters.
	Partial         bool
	ClearParameters []string
	// IgnoreHidden treats every stored hidden parameter as unchanged.
	IgnoreHidden     bool
	OnFailed, OnBusy string
	// Replace has the paths of resources that the update is to replace, whatever the inputs are.
	Replace []string
	// Drift is ignored if it is "".
	Drift       string
	RepairAllow []string
	// KeepExisting never updates a stack.
	KeepExisting bool
	// AwaitsWrites says that what the stack names may be made by an earlier task, which has not written yet.
	AwaitsWrites bool
	// ProtectedTypes holds the guard's patterns for types, to be checked for spelling.
	ProtectedTypes []string

	Wait bool
	// Timeout is Heat's limit for an action. It also bounds all of a task's waiting, unless WaitTimeout does.
	Timeout, WaitTimeout time.Duration
	// MaxInterval limits the time between two polls. Zero means the default.
	MaxInterval time.Duration
}

func (s Spec) looksForDrift() bool { return s.Drift != "" && s.Drift != DriftIgnore }

func (s Spec) forced() bool { return s.Force || s.Converge || s.Replace != nil }
