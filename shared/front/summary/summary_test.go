package summary_test

import (
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/front/summary"
)

var run = valuetest.Map(`
check: true
tasks:
  - name: Stacks
    result:
      changed: true
      plan: {id: whole}
      stacks:
        net: {changed: true, outputs: {key: never-saved}, plan: {resources: [{name: subnet, action: add, certain: true}]}}
        db: {changed: true, plan: {resources: [{name: port, action: update, disrupts: true}, {name: disk, action: delete, certain: true}]}}
  - {name: Secret, result: {changed: true, destroys: [delete], msg: gone}}
  - {name: Hidden, result: {changed: true, censored: text, msg: never-saved}}
  - {name: Odd, result: {changed: true, destroys: [replace, delete]}}
`)

func TestDestructiveStepsComeFirst(t *testing.T) {
	page := summary.Read(run).Markdown()
	rest := page
	for _, part := range []string{
		"**3 to delete, 1 to replace, 1 with downtime**, 1 to add, 1 to update", "5 changed",
		"| delete | `db` | `disk`", "| delete | `Secret` |  |  | `gone`", "| may delete | `Odd`", "| may replace | `Hidden`",
		"| may update, with downtime | `db` | `port`", "### Other steps", "| add | `net`",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or out of order, in\n%s", part, page)
		}
	}
	if saved := string(value.JSON(summary.Read(run).Saved())); strings.Contains(page+saved, "never-saved") {
		t.Errorf("an output or a hidden result shows in\n%s%s", page, saved)
	}
}

func TestARestartIsAStepWithDowntime(t *testing.T) {
	page := summary.Read(valuetest.Map("tasks: [{name: Rotate, result: {changed: true, restarts: [deployment/api]}}]")).Markdown()
	if !strings.Contains(page, "1 with downtime") || !strings.Contains(page, "| update, with downtime | `Rotate` | `deployment/api`") {
		t.Errorf("got %s", page)
	}
}
