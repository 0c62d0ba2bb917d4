package dataobject

import (
	"cmp"
	"context"
	"strings"

	"tenon/shared/engine"
)

// impact states a plan as steps, for a task with the option prevent.
func (o *observation) impact(plan engine.Plan) func(context.Context) (engine.Impact, error) {
	return func(context.Context) (engine.Impact, error) {
		impact := engine.Impact{Kind: o.kindField(), Name: o.FullName(), Action: cmp.Or(plan.Destroys, engine.Update), HasOwnStep: true}
		own := engine.Step{Name: o.FullName(), Type: string(o.Kind), Possible: impact.Action}
		if o.current != nil {
			own.Type = cmp.Or(o.current.Type, own.Type)
		}
		own.OtherTypes = []string{string(o.Kind), o.kindField(), own.Type}
		if o.planned != nil {
			own.Type = cmp.Or(o.planned.Type, own.Type)
		}
		var fields []string
		for _, change := range plan.Changes {
			fields = append(fields, change.Field)
		}
		own.Because = strings.Join(fields, ", ")
		switch {
		case plan.Destroys == engine.Delete:
			own.Because = cmp.Or(o.WhyAbsent, "its state is absent")
		case o.current == nil:
			impact.Action, own.Possible, own.Because = engine.Create, engine.Add, "new"
		}
		impact.Steps = []engine.Step{own}
		for _, workload := range o.due.workloads {
			impact.Steps = append(impact.Steps, engine.Step{
				Name: o.Namespace + "/" + workload.Short(), Type: string(workload.Kind), Possible: engine.Update, Disrupts: true,
				Because: "restarted for " + o.Name,
			})
		}
		return impact, nil
	}
}
