package engine

import (
	"fmt"

	"tenon/shared/base/value"
)

// describe adds the parts' outcomes to that of the whole. They are masked last, because one part may learn a
// secret that another's result holds.
func (p *partsExecution) describe(whole *Outcome, isPrinted bool) {
	results, warnings, changed := value.MapOf(), value.MapOf(), 0
	for _, warning := range p.whole.run.Warnings() {
		warnings.Set(p.whole.run.Secrets.Text(warning), nil)
	}
	for _, s := range p.states {
		s.isAnnouncing = p.whole.isAnnouncing
		out := s.describe(s.err, isPrinted)
		if s.whySkipped != "" {
			out.Message = s.Name + " was left alone, because " + s.whySkipped + "."
		}
		result := value.MapOf("changed", out.Changed, "failed", out.Err != nil, "skipped", s.whySkipped != "", "msg", out.Message)
		if result.Update(out.Returned); p.IsBrief {
			result.Delete(impactKey)
		}
		results.Set(s.Name, result)
		if out.Changed {
			changed++
		}
		if out.Detail != "" {
			whole.Detail += "[" + s.Name + "] " + out.Detail
		}
		if s.whySkipped != "" {
			whole.Detail += out.Message + "\n"
		}
		for _, change := range out.Changes {
			change.Part = s.Name
			whole.Changes = append(whole.Changes, change)
		}
		for _, warning := range out.Warnings {
			warnings.Set(warning, nil)
		}
		whole.Forecasts.Update(out.Forecasts)
	}
	whole.Returned.Set(p.Key, results)
	whole.Warnings = warnings.Keys()
	if whole.Err == nil && whole.Pending {
		whole.Message = fmt.Sprintf("%d of %d %s would change.", changed, len(p.states), p.Key)
	} else if whole.Err == nil {
		whole.Message = fmt.Sprintf("%d of %d %s changed.", changed, len(p.states), p.Key)
	}
}
