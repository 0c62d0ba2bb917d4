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
	// Destroys is Delete or Replace if the change does that to the task's object itself.
	Destroys Actions
	// Detail shows people what happens to each resource. It may be empty.
	Detail   string
	Returned *value.Map
	Warnings []string
	// Forecasts is for the front to pass to later tasks of a check run.
	Forecasts *value.Map
}

// Failure is the outcome of a run that never reached a task.
func Failure(err error) Outcome { return Outcome{Err: err, Message: err.Error()} }

// report is the only way out of a run, and so the only place that masks.
func (e *execution) report(failure error) (out Outcome) {
	if err := parallel.Try(func() error { out = e.describe(failure, failure != nil); return nil }); err != nil {
		return Outcome{Changed: e.wrote(), Err: err, Message: e.run.Secrets.Text(err.Error())}
	}
	return out
}

// announce shows the plan before the write.
func (e *execution) announce() {
	show := e.job.BeforeWriting
	if show == nil {
		return
	}
	e.job.BeforeWriting, e.isAnnouncing = nil, true
	defer func() { e.isAnnouncing = false }()
	show(e.describe(nil, false))
}

// describe builds the outcome. isPrinted says that the whole task failed. A front then prints the result, so the
// outputs are masked too.
func (e *execution) describe(failure error, isPrinted bool) Outcome {
	secrets, plan := e.run.Secrets, e.reported
	maskResult := secrets.Value
	if isPrinted {
		maskResult = secrets.Failed
	}
	returned := e.run.returned.Clone()
	if e.mode == checking {
		returned.Update(e.foreseen)
	}
	out := Outcome{Err: failure, Returned: maskResult(returned).(*value.Map), Forecasts: maskResult(e.run.forecasts).(*value.Map)}
	out.Pending = failure == nil && (e.mode == checking || e.isAnnouncing) && e.isPending()
	out.Changed = out.Pending || e.wrote()
	if failure == nil {
		out.Message = strings.TrimSpace(plan.verdict(out) + " " + secrets.Text(strings.Join(plan.Notes, " ")))
	} else {
		out.Message = secrets.Text(failure.Error())
	}
	if e.parts != nil {
		e.parts.describe(&out, isPrinted)
		return out
	}
	if failure != nil && e.run.ledger.State() == transport.Unknown {
		e.run.Warn("A write got no clear answer; %v.", transport.ErrUnconfirmed)
	}
	out.Detail = secrets.Value(e.run.shown).(string)
	if out.Changed {
		out.Detail += secrets.Value(plan.table).(string)
		out.Destroys = plan.Destroys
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
	case out.Changed && p.OnlyStarts:
		return p.Subject + " is being " + p.Verb + "."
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
	masked := *c
	masked.Old, masked.New, masked.Brief = secrets.Value(c.Old), secrets.Value(c.New), c.Brief.masked(secrets)
	return &masked
}

// PutIn stores a value under the change's field, and that under its part if it has one.
func (c Change) PutIn(fields *value.Map, v any) {
	if c.Part != "" {
		fields.SetIf(!fields.Has(c.Part), c.Part, value.MapOf())
		fields = fields.Map(c.Part)
	}
	fields.Set(c.Field, v)
}

// Sides gathers changes into the fields before and the fields after.
func Sides(changes []Change) (before, after *value.Map) {
	before, after = value.MapOf(), value.MapOf()
	for _, change := range changes {
		if change.Old != nil {
			change.PutIn(before, change.Old)
		}
		if change.New != nil {
			change.PutIn(after, change.New)
		}
	}
	return before, after
}
