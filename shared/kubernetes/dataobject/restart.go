package dataobject

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

// restartRecord is written together with new data, and removed once the workloads have been restarted.
// So a run that dies between the two leaves the restart to the next.
const restartRecord record = "tenon.cloud/restart"

// dueRestart is the content of that record. The time is the same for every attempt, so no workload is rolled twice.
type dueRestart struct {
	at        string
	workloads []kubeapi.Ref
}

// parseWorkloads keeps the user's order, and drops a repeat even if it is spelled differently, such as deploy/web.
func parseWorkloads(namespace string, names []string) (workloads []kubeapi.Ref, _ error) {
	for _, name := range names {
		workload, err := kubeapi.ParseWorkload(namespace, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(workloads, workload) {
			workloads = append(workloads, workload)
		}
	}
	return workloads, nil
}

func (d dueRestart) names() (names []string) {
	for _, workload := range d.workloads {
		names = append(names, workload.Short())
	}
	return names
}

func (o *observation) readRestart(object *kubeapi.Object, more ...string) (due dueRestart, _ error) {
	fields, err := restartRecord.read(object)
	if err == nil {
		due.at = fields.Text("at")
		due.workloads, err = parseWorkloads(o.Namespace, append(value.Only[string](fields.List("workloads")), more...))
	}
	return due, err
}

// markForRestart records a restart if the data changes. current may be nil.
func (o *observation) markForRestart(current, desired *kubeapi.Object) error {
	if len(o.restart) == 0 || current != nil && maps.Equal(DataOf(current), DataOf(desired)) {
		return nil
	}
	due, err := o.readRestart(desired, o.restart...)
	restartRecord.write(desired, value.MapOf("at", time.Now().UTC().Format(time.RFC3339Nano), "workloads", value.ListOf(due.names())))
	return err
}

// withRestart adds the restart that the planned object has on record.
func (o *observation) withRestart(plan engine.Plan) (_ engine.Plan, err error) {
	if len(o.restart) == 0 {
		return plan, nil
	}
	if o.due, err = o.readRestart(o.planned); err != nil || o.due.workloads == nil {
		return plan, err
	}
	if plan.Apply == nil {
		plan.Subject, plan.Verb = "The restart that was due for "+o.String(), "finished"
	}
	o.run.Return("restarts", mask.Verbatim{Value: o.due.names()})
	plan.Changes = append(plan.Changes, engine.Change{Field: "restart", New: mask.Verbatim{Value: o.due.names()}})
	plan.DryRun = inSequence(plan.DryRun, func(ctx context.Context) error { return o.eachWorkload(ctx, o.client.DryRunRestart) })
	plan.Apply = inSequence(plan.Apply, o.finishRestart)
	return plan, nil
}

func (o *observation) finishRestart(ctx context.Context) error {
	if err := o.eachWorkload(ctx, o.client.Restart); err != nil {
		return fmt.Errorf("%w; the data is stored, and the next run tries the restart again unless you remove the annotation %s", err, restartRecord)
	}
	finished := o.latest.Clone()
	restartRecord.write(finished, nil)
	saved, err := o.client.Save(ctx, o.Ref, finished)
	if err == nil {
		o.returnObject(saved)
	}
	return err
}

func (o *observation) eachWorkload(ctx context.Context, restart func(context.Context, kubeapi.Ref, string) error) error {
	var problems []error
	for _, workload := range o.due.workloads {
		problems = append(problems, restart(ctx, workload, o.due.at))
	}
	return errors.Join(problems...)
}
