package cli

import (
	"cmp"
	"fmt"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/salt"
	"tenon/shared/front/summary"
	"tenon/shared/front/terminal"
	"tenon/shared/front/textdiff"
)

// The exit statuses. Only --detailed-exitcode gives the last.
const (
	succeeded = iota
	failed
	changed
)

func (p *program) progress(line string) { fmt.Fprintln(p.stderr, terminal.Printable(line)) }

func (p *program) showDiff(changes []engine.Change) {
	documents, others := textdiff.Split(changes)
	fmt.Fprint(p.stderr, textdiff.OfFields(engine.Sides(others)), documents)
}

func (p *program) fail(err error) int { return p.report(nil, engine.Failure(err)) }

func (p *program) report(name any, out engine.Outcome) int {
	status := p.finish(p.formatted(name, out), out.Err != nil)
	if status == succeeded && p.detailedExitCode && out.Changed {
		return changed
	}
	return status
}

func (p *program) formatted(name any, out engine.Outcome) string {
	switch p.format {
	case "salt":
		return asJSON(salt.StateReturn(name, out))
	case "text":
		return p.text.Result(out, p.shownOf(out.Returned))
	case "markdown":
		page := summary.Summary{IsCheck: p.check}
		page.Add(cmp.Or(p.title, "tenon"), "", ansible.Result(out, p.diffInResult))
		return page.Markdown()
	default:
		result := ansible.Result(out, p.diffInResult)
		result.Update(p.forPlugin)
		return asJSON(result)
	}
}

// shownOf picks the keys that the text shows. A task with state list shows everything, since that is its purpose.
func (p *program) shownOf(returned *value.Map) *value.Map {
	if returned.Get("state") == "list" {
		return returned
	}
	shown := value.MapOf()
	for _, key := range p.shown {
		shown.SetIf(returned.Map(key).Len()+len(returned.List(key)) > 0, key, returned.Get(key))
	}
	return shown
}

func asJSON(result *value.Map) string { return string(value.JSON(result)) + "\n" }

func (p *program) answer(result *value.Map, hasFailed bool) int {
	return p.finish(asJSON(result), hasFailed)
}

func (p *program) finish(text string, hasFailed bool) int {
	if status := p.print(text); !hasFailed {
		return status
	}
	return failed
}
