package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
	"tenon/shared/front/terminal"
	"tenon/shared/front/textdiff"
)

// step is a row in a table of steps.
type step struct {
	action            string
	certain, disrupts bool
	where, name       string
	kind, because     string
}

// byHarm lists the actions with the most harmful first.
var byHarm = []string{"delete", "replace", "retain", "add", "update"}

func (s step) isDestructive() bool {
	return s.action == "delete" || s.action == "replace" || s.disrupts
}

func (e entry) steps() (steps []step) {
	where := cmp.Or(e.object, e.task)
	for _, r := range e.result.Map("plan").Maps("resources") {
		steps = append(steps, step{
			r.Text("action"), r.Get("certain") == true, r.Get("disrupts") == true, where, r.Text("name"), r.Text("type"), r.Text("because"),
		})
	}
	message := e.result.Text("msg")
	if destroys := value.Only[string](e.result.List("destroys")); len(destroys) > 0 && steps == nil {
		steps = []step{{action: destroys[len(destroys)-1], certain: len(destroys) == 1, where: where, because: message}}
	} else if e.is("hidden") && (e.is("changed") || e.is("failed")) {
		return []step{{action: "replace", where: where, name: "*", because: message}}
	}
	for _, workload := range value.Only[string](e.result.List("restarts")) {
		steps = append(steps, step{action: "update", certain: true, disrupts: true, where: where, name: workload, because: "it is restarted"})
	}
	return steps
}

// Markdown is the summary for a pull request. Users' text goes in code spans and blocks, so it is never read as markup.
func (s Summary) Markdown() string {
	var steps []step
	for _, e := range s.entries {
		steps = append(steps, e.steps()...)
	}
	slices.SortStableFunc(steps, func(a, b step) int { return slices.Index(byHarm, a.action) - slices.Index(byHarm, b.action) })
	page := "## Tenon's plan\n\n"
	if !s.IsCheck {
		page = "## Tenon's run\n\n"
	}
	page += s.headline(steps) + "\n"
	if s.IsCutShort {
		page += "\n**The run failed, so the tasks after the failure are missing here.**\n"
	}
	return page + stepsTable("Destructive steps", steps, true) + s.failures() + stepsTable("Other steps", steps, false) +
		s.tasksTable() + s.warnings() + s.diffs()
}

func (s Summary) headline(steps []step) string {
	counts := map[string]int{}
	for _, step := range steps {
		if counts[step.action]++; step.disrupts {
			counts["downtime"]++
		}
	}
	for _, e := range s.entries {
		if !e.is("parts") || e.is("failed") && !s.hasFailedPart(e) {
			counts[e.status()]++
		}
	}
	return fmt.Sprintf("Steps: **%d to delete, %d to replace, %d with downtime**, %d to add, %d to update.\nResults: %d changed, %d ok, %d skipped, **%d failed**.",
		counts["delete"], counts["replace"], counts["downtime"], counts["add"], counts["update"],
		counts["changed"], counts["ok"], counts["skipped"], counts["failed"])
}

func (s Summary) hasFailedPart(whole entry) bool {
	return slices.ContainsFunc(whole.result.Map("stacks").Keys(), func(name string) bool { return whole.result.Map("stacks").Map(name).Get("failed") == true })
}

func stepsTable(title string, steps []step, destructive bool) string {
	var rows [][]string
	for _, step := range steps {
		if step.isDestructive() != destructive {
			continue
		}
		verb := step.action
		if !slices.Contains(byHarm, verb) {
			verb = code(verb)
		}
		if !step.certain {
			verb = "may " + verb
		}
		if step.disrupts {
			verb += ", with downtime"
		}
		rows = append(rows, []string{verb, code(step.where), code(step.name), code(step.kind), code(step.because)})
	}
	return table(title, []string{"Step", "In", "Resource", "Type", "Because"}, rows)
}

func (s Summary) failures() (text string) {
	for _, e := range s.entries {
		if e.is("failed") && !s.hasFailedPart(e) {
			text += "\n" + span(e.task) + "\n\n" + block("text", e.result.Text("msg"))
		}
	}
	return section("Failures", text)
}

func (s Summary) tasksTable() string {
	var rows [][]string
	for _, e := range s.entries {
		said, _, _ := strings.Cut(e.result.Text("msg"), "\n")
		plan := e.result.Map("plan")
		outputs := ""
		if plan.Text("action") == "update" {
			outputs = strings.Join(value.Only[string](plan.List("outputs")), ", ")
		}
		rows = append(rows, []string{e.status(), code(e.task), code(e.host), code(said), code(outputs), code(plan.Text("id"))})
	}
	return table("Tasks", []string{"Result", "Task", "Host", "Message", "Outputs that may change", "Plan"}, rows)
}

func (s Summary) warnings() (text string) {
	var all []string
	for _, e := range s.entries {
		all = append(all, value.Only[string](e.result.List("warnings"))...)
	}
	for _, warning := range value.Distinct(all) {
		text += "\n- " + span(warning)
	}
	if text == "" {
		return ""
	}
	return section("Warnings", text+"\n")
}

func (s Summary) diffs() (text string) {
	for _, e := range s.entries {
		diff := e.result.Map("diff")
		if shown := textdiff.OfFields(diff.Map("before"), diff.Map("after")) + diff.Text("prepared"); shown != "" {
			text += "\n" + span(e.task) + "\n\n" + block("diff", shown)
		}
	}
	return section("Diffs", text)
}

func section(title, body string) string {
	if body == "" {
		return ""
	}
	return "\n### " + title + "\n" + body
}

func table(title string, headings []string, rows [][]string) string {
	if rows == nil {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n| " + strings.Join(headings, " | ") + " |\n" + strings.Repeat("|---", len(headings)) + "|\n")
	for _, row := range rows {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return section(title, text.String())
}

var backticks = lazy.Regexp("`+")

// fence returns a run of backticks that is longer than any in the text, and no shorter than least.
func fence(text string, least int) string {
	for _, run := range backticks().FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// span is a code span of one line.
func span(text string) string {
	if text = terminal.Printable(strings.Join(strings.Fields(text), " ")); text == "" {
		return ""
	} else if ticks := fence(text, 1); len(ticks) > 1 {
		return ticks + " " + text + " " + ticks
	}
	return "`" + text + "`"
}

// code is a span in a table, where a bar would end the cell.
func code(text string) string { return strings.ReplaceAll(span(text), "|", `\|`) }

func block(language, text string) string {
	return fence(text, 3) + language + "\n" + terminal.Printable(strings.TrimSuffix(text, "\n")) + "\n" + fence(text, 3) + "\n"
}
