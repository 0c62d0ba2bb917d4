package engine

import (
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Outcome is a task's result, with every secret masked. A front puts it in its protocol's form.
type Outcome struct {
	// Changed says that something was written or, if Pending, would be.
	Changed, Pending bool
	// Err is the failure, for telling kinds apart. Its text is not masked: show Message.
	Err     error
	Message string
	Changes []Change
	// Detail shows people what happens to each resource. It may be empty.
	Detail   string
	Returned *value.Map
	Warnings []string
}

// Failure is the outcome of a run that never reached a task.
func Failure(err error) Outcome { return Outcome{Err: err, Message: err.Error()} }

// report is the only way out of a run, and so the only place that masks.
func (e *execution) report(failure error) (out Outcome) {
	if err := parallel.Try(func() error { out = e.describe(failure); return nil }); err != nil {
		return Outcome{Changed: e.run.Wrote(), Err: err, Message: e.run.Secrets.Text(err.Error())}
	}
	return out
}

func (e *execution) describe(failure error) Outcome {
	secrets, plan := e.run.Secrets, e.reported
	maskResult := secrets.Value
	if failure != nil {
		maskResult = secrets.Failed
	}
	out := Outcome{Err: failure, Returned: maskResult(e.run.returned).(*value.Map)}
	out.Pending = failure == nil && e.check && !plan.isConverged()
	out.Changed = out.Pending || e.run.Wrote()
	if failure == nil {
		out.Message = strings.TrimSpace(plan.verdict(out) + " " + secrets.Text(strings.Join(plan.Notes, " ")))
	} else {
		out.Message = secrets.Text(failure.Error())
	}
	if failure != nil && e.run.ledger.State() == transport.Unknown {
		e.run.Warn("A write got no clear answer; %v.", transport.ErrUnconfirmed)
	}
	out.Detail = secrets.Value(e.run.shown).(string)
	if out.Changed {
		out.Detail += secrets.Value(plan.table).(string)
		for _, change := range plan.Changes {
			out.Changes = append(out.Changes, *change.masked(secrets))
		}
	}
	for _, warning := range e.run.Warnings() {
		out.Warnings = append(out.Warnings, secrets.Text(warning))
	}
	return out
}

func (p Plan) verdict(out Outcome) string {
	switch {
	case out.Pending:
		return p.Subject + " is set to be " + p.Verb + "."
	case out.Changed:
		return p.Subject + " was " + p.Verb + "."
	case p.Apply != nil:
		return p.Subject + " was " + p.Verb + " by someone else meanwhile."
	default:
		return p.Subject + " " + p.State + "."
	}
}

func (c *Change) masked(secrets *mask.Secrets) *Change {
	if c == nil {
		return nil
	}
	return &Change{c.Field, secrets.Value(c.Old), secrets.Value(c.New), c.Brief.masked(secrets)}
}

// Sides gathers changes into the fields before and the fields after.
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
