package heatstack

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

const playbookFile, stateFile = "playbook.yaml", "init.sls"

// stackFolder keeps the stack's own files from where Ansible would take them for variables or plugins.
const stackFolder = "heat/"

// exportTask returns the files of `tenon export`, by their paths.
type exportTask struct {
	connection heatapi.Connector
	name       string

	client *heatapi.Client
}

func newExportTask() engine.Task { return &exportTask{connection: new(heatapi.Connection)} }

func (t *exportTask) Options() option.Set {
	return append(option.Set{{Name: "name", Into: &t.name, Required: true, Help: "The stack's name or id."}}, t.connection.Options()...)
}

func (t *exportTask) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := heatapi.CheckName(t.name); err != nil {
		return err
	}
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *exportTask) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, _ error) {
	current, err := t.client.FindAndShow(ctx, t.name, false)
	if !current.Exists() {
		return engine.Plan{NotFound: true, Missing: fmt.Errorf("%w %s", stack.ErrNoStack, t.name)}, err
	}
	if current.ParentID != "" { // Its inputs hold the hidden values of the stacks above it, in clear.
		return plan, fmt.Errorf("stack %s is nested in stack %s; export the top stack", current.Name, current.ParentID)
	}
	stored, err := t.client.Inputs(ctx, current.Ref)
	if err != nil {
		return plan, err
	}
	if current.Busy() || current.Failed() {
		run.Warn("Stack %s is %s, so its resources may not be as these files say.", current.Name, current.Status)
	}
	export := stored.Export()
	if export.InClear != nil {
		run.Warn("The templates themselves hold values for the hidden parameters %s, so the files get permissions with which only you may read them.", strings.Join(export.InClear, ", "))
	}
	a := adoption{stack: current, blanks: export.Blanks, hasDigests: stack.HasDigests(stored), connection: value.MapOf()}
	for name, variable := range map[string]string{"cloud": "OS_CLOUD", "region_name": "OS_REGION_NAME"} {
		given := run.Args.Text(name)
		if !run.Args.Has(name) && !run.Args.Has("auth") {
			given = os.Getenv(variable)
		}
		a.connection.SetIf(isPlain(given), name, given)
	}
	left := slices.DeleteFunc(slices.Concat(export.Blanks[template.Parameters], export.Blanks[template.ParameterDefaults]), isPlain)
	if !a.givesTags() { // A task that gave only some of the tags would remove the others.
		left = slices.Concat(current.Tags, left)
	}
	if len(left) > 0 {
		run.Warn("The task and the state lack the tags or hidden parameters %q, which Jinja might misread. Add them by hand.", left)
	}
	files := value.MapOf()
	for _, path := range slices.Sorted(maps.Keys(export.Files)) {
		files.Set(stackFolder+path, export.Files[path])
	}
	files.Update(value.MapOf(stateFile, a.state(), playbookFile, a.playbook()))
	run.Return(module.IsPrivateKey, export.InClear != nil)
	run.Return(module.LookupKey, mask.Verbatim{Value: files})
	return engine.Plan{Subject: "Stack " + current.Name, State: "is exported", Notes: a.notes()}, nil
}
