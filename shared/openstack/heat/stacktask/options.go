package stacktask

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
)

// Options declares what a user can say about one stack.
func (t *Task) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &t.Spec.Name, Required: true, AlsoFor: option.EveryState, Help: "The stack's name, or the id of an existing stack."},
		{
			Name: "state", Into: &t.State, Default: "present", Choices: []string{"present", Absent},
			Help: "Whether the stack should exist.",
		},
		{
			Name: "template", Into: &t.sources.Template, Placeholders: option.Planned,
			Help: "A HOT or CloudFormation template in YAML or JSON: a path, a URL or a mapping. The files that it " +
				"names are found relative to it.",
		},
		{
			Name: "template_content", Into: &t.sources.TemplateContent, Placeholders: option.Planned,
			Help: "The template as text, instead of `template`.",
		},
		{
			Name: "environment", Into: &t.sources.Environments, Placeholders: option.Planned,
			Help: "Environments, each a path, a URL or a mapping. Later ones win, and mappings in them are merged.",
		},
		{
			Name: "parameters", Into: &t.sources.Parameters, Placeholders: option.Planned,
			Help: "The template's parameters. They win over an environment's.",
		},
		t.parametersFrom.Option(),
		{
			Name: "files", Into: &t.sources.Files,
			Help: "Files given as text, such as rendered nested templates, each under its path from the template's folder. " +
				"They win over the disk.",
		},
		{
			Name: "tags", Aliases: []string{"tag"}, Into: &t.Spec.Tags, Placeholders: option.Planned,
			Help: "The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared.",
		},
		{
			Name: "rollback", Into: &t.Spec.Rollback,
			Help: "Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.",
		},
		{
			Name: "hidden_parameters", Into: &t.hiddenParameters, Default: "compare", Choices: []string{"compare", "ignore"},
			Help: "Whether a new value for a hidden parameter is a change. Heat masks them, so `compare` keeps salted " +
				"digests with the stack.",
		},
		{Name: "force", Into: &t.Spec.Force, Default: false, Help: "Update the stack even when nothing differs."},
		{
			Name: "converge", Into: &t.Spec.Converge, Default: false,
			Help: "Have Heat compare the real resources with the template in an update, on every run. That can harm a " +
				"healthy stack: use `drift` in its place.",
		},
		{
			Name: "drift", Into: &t.Spec.Drift, Default: stack.DriftIgnore,
			Choices: []string{stack.DriftIgnore, stack.DriftReport, stack.DriftFail, stack.DriftRepair},
			Help: "Compare the live resources with what the stack declares. `fail` fails before any write if they differ, or " +
				"cannot be read. `repair` makes the harmless repairs, and reports the rest. A deletion does not look for drift.",
		},
		{
			Name: "repair_allow", Into: &t.Spec.RepairAllow, Choices: []string{drift.Remove, drift.Resize, drift.Attach, drift.Recreate},
			Help: "What `drift: repair` may do besides: `remove` what was added, `resize` a server, `attach` or rewire ports, " +
				"volumes and addresses, and `recreate` what is missing, empty, in an update of the whole stack.",
		},
		{
			Name: "existing", Into: &t.Spec.Partial, Default: false, Harm: t.meansOnlyParameters,
			Help: "Keep the stored template, environment and parameters, except for those given.",
		},
		{
			Name: "clear_parameters", Into: &t.Spec.ClearParameters,
			Help: "With `existing`, the parameters that go back to their defaults.",
		},
		{
			Name: "on_failed", Into: &t.Spec.OnFailed, Default: stack.OnFailedUpdate,
			Choices: []string{stack.OnFailedUpdate, stack.OnFailedFail, stack.OnFailedRecreate},
			Help: "What to do with a stack that is found failed or rolled back. `recreate` deletes only a stack that " +
				"never completed, and updates any other.",
		},
		{
			Name: "on_busy", Into: &t.Spec.OnBusy, Default: stack.OnBusyWait, Choices: []string{stack.OnBusyWait, stack.OnBusyFail},
			AlsoFor: option.EveryState,
			Help:    "What to do if someone else's action is running. With `wait`, an update waits for its end, and a deletion cuts it short.",
		},
		t.guard.Option(),
		engine.ExpectOption(),
		{
			Name: "wait", Into: &t.Spec.Wait, Default: true, AlsoFor: option.EveryState,
			Help: "Wait for Heat to finish. If not, the same task run with `wait` joins the action later.",
		},
		{
			Name: "timeout", Into: &t.TimeoutSeconds, Default: 3600, Min: 1, AlsoFor: option.EveryState,
			Help: "How many seconds to wait. From 60 on it is also Heat's limit for the action, rounded up to minutes.",
		},
		{
			Name: "wait_timeout", Into: &t.waitSeconds, Min: 1, AlsoFor: option.EveryState,
			Help: "How many seconds to wait, in place of `timeout`, which then is only Heat's limit.",
		},
	}, t.Connection.Options()...)
}

// meansOnlyParameters refuses state absent with existing and parameters. The user probably meant to remove only those
// parameters, and not the stack.
func (t *Task) meansOnlyParameters(string) string {
	if t.sources.Parameters.Len() == 0 && len(t.Spec.ClearParameters) == 0 {
		return ""
	}
	return "which deletes the whole stack; to reset some parameters, use clear_parameters with state present"
}

func (t *Task) validate() error {
	hasTemplate := t.sources.Template != nil || t.sources.TemplateContent != ""
	switch {
	case t.State == Absent:
	case t.sources.Template != nil && t.sources.TemplateContent != "":
		return errors.New("give template or template_content, not both")
	case !hasTemplate && !t.Spec.Partial && !t.Spec.KeepExisting:
		return errors.New("option template or template_content is required, unless existing is true or the stack is to be absent")
	case len(t.Spec.ClearParameters) > 0 && !t.Spec.Partial:
		return errors.New("clear_parameters needs existing: true; without it, a parameter that is left out is cleared")
	case t.Spec.OnFailed == stack.OnFailedRecreate && t.Spec.Partial:
		return errors.New("on_failed: recreate needs all of a stack's inputs, so it cannot be used with existing")
	}
	if i := slices.IndexFunc(t.Spec.Tags, isBadTag); i >= 0 {
		return fmt.Errorf("option tags: %q is not a valid tag; a tag has 1 to 80 characters and no comma", t.Spec.Tags[i])
	}
	return cmp.Or(heatapi.CheckName(t.Spec.Name), t.validateSources())
}

func isBadTag(tag string) bool {
	return !placeholder.In(tag) && (tag == "" || len([]rune(tag)) > 80 || strings.Contains(tag, ","))
}
