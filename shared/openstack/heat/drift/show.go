package drift

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

// Result is the report as a task returns it.
func (report *Report) Result() *value.Map {
	resources := []any{}
	for _, r := range report.Resources {
		differences := []any{}
		for _, d := range r.Differences {
			differences = append(differences, value.MapOf(
				"property", mask.Verbatim{Value: d.Property}, "declared", r.masked(d, d.declared), "live", r.masked(d, d.live), "remedy", d.remedy(),
			))
		}
		shown := value.MapOf("name", mask.Verbatim{Value: r.Path}, "type", r.Types[0], "status", mask.Verbatim{Value: r.status()}, "differences", differences)
		shown.SetIf(r.isMissing, "remedy", r.remedy())
		shown.SetIf(r.doubts != nil, "reason", mask.Message(r.reason()))
		resources = append(resources, shown)
	}
	return value.MapOf("resources", resources, "as_declared", value.Int(report.asDeclared))
}

func (r *Resource) reason() string { return strings.Join(value.Distinct(r.doubts), "; ") }

// Table is the report as people read it. It is empty if every resource is as declared.
func (report *Report) Table() string {
	if report.Resources == nil {
		return ""
	}
	var text strings.Builder
	fmt.Fprintln(&text, report.Summary())
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, r := range report.Resources {
		row := func(status, detail string) {
			fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", status, r.Path, r.Types[0], detail)
		}
		if r.isMissing {
			row(missing, "("+r.remedy()+")")
		}
		for _, d := range r.Differences {
			declared, live := r.differing(d)
			found := fmt.Sprintf("declared %s, live %s", value.JSON(declared), value.JSON(live))
			if entries, isMap := live.(*value.Map); isMap && entries.Len() > 0 && (declared == nil || value.Equal(declared, value.MapOf())) {
				found = fmt.Sprintf("extra %s", value.JSON(live))
			}
			row(modified, fmt.Sprintf("%s: %s (%s)", d.Property, found, d.remedy()))
		}
		if r.doubts != nil {
			row(unchecked, r.secrets.Text(r.reason()))
		}
	}
	_ = columns.Flush() // A strings.Builder cannot fail.
	return text.String()
}

// differing returns the masked values, cut down to the entries that differ.
func (r *Resource) differing(d *Difference) (declared, live any) {
	declared, live = value.Differing(d.declared, d.live)
	return r.masked(d, declared), r.masked(d, live)
}

// masked hides a value that is where the template puts a secret. Masking by value is not enough, because the task
// may not know a hidden parameter, and never knows a value that someone set by hand.
func (r *Resource) masked(d *Difference, v any) any {
	if d.Property == healthProperty {
		return v
	} else if sources, isMap := r.Sources.(*value.Map); isMap {
		return r.maskedBy(sources.Get(d.Property), v)
	}
	return r.maskedBy(r.Sources, v)
}

func (r *Resource) maskedBy(source, v any) any {
	sources, isMap := source.(*value.Map)
	entries, hasEntries := v.(*value.Map)
	switch {
	case v == nil || !r.isSecret(source):
		return v
	case !isMap || !hasEntries:
		return mask.Stars
	}
	shown := value.MapOf()
	for key, entry := range entries.All() {
		if sources.Has(key) {
			shown.Set(key, r.maskedBy(sources.Get(key), entry))
		} else {
			shown.Set(key, mask.Stars)
		}
	}
	return shown
}

func (r *Resource) isSecret(source any) (found bool) {
	expression.Walk(source, func(part any) { found = found || r.secrets.Text(text(part)) != text(part) })
	return found || !expression.IsPublic(source)
}

// registerSecrets keeps the secrets that a repair sends out of the services' messages.
func (r *Resource) registerSecrets(d *Difference) {
	var register func(v, shown any)
	register = func(v, shown any) {
		entries, _ := v.(*value.Map)
		if shownEntries, isMap := shown.(*value.Map); isMap {
			for key, entry := range entries.All() {
				register(entry, shownEntries.Get(key))
			}
		} else if shown == mask.Stars {
			r.secrets.Add(v)
		}
	}
	register(d.declared, r.masked(d, d.declared))
}

func (d *Difference) remedy() string {
	if d.fixes == nil {
		return d.whyNot
	}
	return remedyFor(needsOf(d.fixes))
}

// remedy is for a resource that is missing.
func (r *Resource) remedy() string {
	if !r.canBeRecreated() {
		return r.whyNotRecreated()
	}
	return remedyFor(r.recreationNeeds())
}

func remedyFor(needs []Allowance) string {
	if len(needs) == 0 {
		return "set drift: repair to put it back"
	}
	return "a repair needs repair_allow: " + strings.Join(needs, ", ")
}
