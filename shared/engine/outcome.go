package engine

import (
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Outcome is what a run came to, in no protocol's form and with every secret masked.
type Outcome struct {
	// Changed says that something was written or, if Pending, would be.
	Changed, Pending bool
	// Err is the failure, for telling kinds apart. Its text is not masked: show Message.
	Err      error
	Message  string
	Changes  []Change
	Detail   string
	Returned *value.Map
	Warnings []string
}

// Failure is the outcome of a run that never reached a task.
func Failure(err error) Outcome { return Outcome{Err: err, Message: err.Error()} }

// report is the one way out of a run, and so the one place that masks.
func (e *engine) report(err error) Outcome {
	secrets := &e.run.Secrets
	out := Outcome{Err: err, Returned: secrets.Value(e.run.returned).(*value.Map)}
	out.Pending = err == nil && e.check && (e.plan.Apply != nil || e.plan.Missing != nil)
	out.Changed = out.Pending || e.run.Wrote()
	if err != nil && e.run.ledger.Unsure.Load() {
		e.run.Warn("A write got no clear answer; %v.", transport.ErrUnsure)
	}
	if err != nil {
		out.Message = secrets.Text(err.Error())
	} else {
		out.Message = strings.TrimSpace(e.verdict(out) + " " + secrets.Text(strings.Join(e.plan.Notes, " ")))
	}
	if out.Changed {
		out.Detail = secrets.Value(e.plan.Detail).(string)
		for _, change := range e.plan.Changes {
			out.Changes = append(out.Changes, *change.masked(secrets))
		}
	}
	for _, warning := range e.run.warnings.Keys() {
		out.Warnings = append(out.Warnings, secrets.Text(warning))
	}
	return out
}

func (e *engine) verdict(out Outcome) string {
	switch {
	case out.Pending:
		return e.plan.Subject + " is set to be " + e.plan.Verb + "."
	case out.Changed:
		return e.plan.Subject + " was " + e.plan.Verb + "."
	case e.plan.Apply != nil:
		return e.plan.Subject + " was " + e.plan.Verb + " by someone else meanwhile."
	default:
		return e.plan.Subject + " " + e.plan.State + "."
	}
}

func (c *Change) masked(secrets *mask.Secrets) *Change {
	if c == nil {
		return nil
	}
	return &Change{c.Field, secrets.Value(c.Old), secrets.Value(c.New), c.Brief.masked(secrets)}
}

// Sides gathers changes into a picture of before and one of after.
func Sides(changes []Change) (before, after *value.Map) {
	before, after = value.MapOf(), value.MapOf()
	for _, change := range changes {
		if change.Old != nil {
			before.Set(change.Field, change.Old)
		}
		if change.New != nil {
			after.Set(change.Field, change.New)
		}
	}
	return before, after
}
