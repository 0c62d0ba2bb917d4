package stack_test

import (
	"context"
	"testing"
	"time"

	"tenon/shared/base/option"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heattest"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

// These are a task's arguments, and also the bodies of requests that other users send.
const (
	first   = `template: {heat_template_version: 2018-08-31, resources: {r: {type: OS::Heat::TestResource, properties: {value: first}}}}`
	second  = `template: {heat_template_version: 2018-08-31, resources: {r: {type: OS::Heat::TestResource, properties: {value: second}}}}`
	failing = `template: {heat_template_version: 2018-08-31, resources: {r: {type: OS::Heat::TestResource, properties: {fail: true}}}}`
)

// These match the requests that write, and not their previews.
const (
	create = `^POST /stacks$`
	update = `^(PUT|PATCH) [^?]*$`
)

// task runs a planner for the stack web. Its options are the fields of a Spec.
type task struct {
	heat    *heattest.Heat
	spec    stack.Spec
	sources template.Sources
	absent  bool
	guard   engine.Guard
	planner *stack.Planner
}

func web(heat *heattest.Heat) *task { return &task{heat: heat} }

func (t *task) Options() option.Set {
	return option.Set{
		{Name: "name", Into: &t.spec.Name, Default: "web"},
		{Name: "absent", Into: &t.absent},
		{Name: "template", Into: &t.sources.Template},
		{Name: "parameters", Into: &t.sources.Parameters},
		{Name: "tags", Into: &t.spec.Tags},
		{Name: "rollback", Into: &t.spec.Rollback},
		{Name: "force", Into: &t.spec.Force},
		{Name: "partial", Into: &t.spec.Partial},
		{Name: "ignore_hidden", Into: &t.spec.IgnoreHidden},
		{Name: "on_failed", Into: &t.spec.OnFailed},
		{Name: "keep_existing", Into: &t.spec.KeepExisting},
		{Name: "wait", Into: &t.spec.Wait, Default: true},
		t.guard.Option(),
	}
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	t.spec.Timeout = time.Minute
	t.spec.Inputs, err = template.Load(ctx, run.Files, t.sources)
	t.planner = stack.NewPlanner(t.spec, t.heat.Client(), run.Env)
	return err
}

func (t *task) Observe(ctx context.Context, _ *engine.Run) (engine.Plan, error) {
	if t.absent {
		return t.planner.Absent(ctx)
	}
	return t.planner.Present(ctx)
}

func TestLifecycle(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Succeeded(t, heattest.Check(t, web(heat), first), true, "Stack web is set to be created.")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), first), true, "Stack web was created.")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), first), false, "Stack web is deployed.")
		heattest.Succeeded(t, heattest.Check(t, web(heat), second), true, "Stack web is set to be updated. It differed in its template.")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), second), true, "Stack web was updated. It differed in its template.")
		valuetest.Equal(t, heat.Stacks()[0].Status(), "UPDATE_COMPLETE")
		heattest.Succeeded(t, heattest.Check(t, web(heat), "absent: true"), true, "Stack web is set to be deleted.")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), "absent: true"), true, "Stack web was deleted.")
		valuetest.Equal(t, len(heat.Stacks()), "0")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), "absent: true"), false, "Stack web is absent.")
		heat.Wrote(t, "POST PUT DELETE")
	})
}

func TestCreateNeedsANameAndATemplate(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Failed(t, heattest.Apply(t, web(heat), first, "name: 00000000-0000-4000-8000-000000000009"), false, "to create one, give a name")
		heattest.Failed(t, heattest.Apply(t, web(heat), "partial: true"), false, "creating it takes template")
	})
}

func TestExistingStack(t *testing.T) {
	for name, c := range map[string]struct {
		status, args    string
		failed          bool
		message, writes string
	}{
		"forced": {
			"CREATE_COMPLETE", "force: true", false,
			"Stack web was updated. No input differed; force or converge asks for an update regardless.", "PUT",
		},
		"other settings": {"CREATE_COMPLETE", "{tags: [a], rollback: true}", false, "Stack web was updated. It differed in its tags, rollback.", "PUT"},
		"kept": {
			"CREATE_COMPLETE", second + "\nkeep_existing: true", false,
			"Stack web is deployed. It differs in its template, and is left alone because update is False.", "",
		},
		"suspended":               {"SUSPEND_COMPLETE", "{}", false, "Stack web is deployed.", ""},
		"suspended and differing": {"SUSPEND_COMPLETE", second, true, "resume it first", ""},
		"failed":                  {"UPDATE_FAILED", "{}", false, "Stack web was updated. It was UPDATE_FAILED.", "PUT"},
		"failed and kept":         {"UPDATE_FAILED", "keep_existing: true", true, "set update: True", ""},
		"failed, on_failed fail":  {"UPDATE_FAILED", "on_failed: fail", true, "set on_failed: update", ""},
		"failed to delete":        {"DELETE_FAILED", "{}", true, "delete or resume it first", ""},
		"failed, but once complete": {
			"UPDATE_FAILED", "on_failed: recreate", false,
			"Stack web was updated. It was UPDATE_FAILED. It is not recreated, since it may once have been complete.", "PUT",
		},
		"busy for too long":  {"UPDATE_IN_PROGRESS", second, true, "nothing was sent, because an earlier action must end first: timed out", ""},
		"busy, with no wait": {"UPDATE_IN_PROGRESS", "wait: false", false, "Stack web is UPDATE_IN_PROGRESS.", ""},
	} {
		heattest.Run(t, name, func(t *testing.T, heat *heattest.Heat) {
			heat.Add("web", first).SetStatus(c.status, "why")
			if out := heattest.Apply(t, web(heat), first, c.args); c.failed {
				heattest.Failed(t, out, false, c.message)
			} else {
				heattest.Succeeded(t, out, c.writes != "", c.message)
			}
			heat.Wrote(t, c.writes)
		})
	}
}

func TestFailedActionFailsTheTask(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Failed(t, heattest.Apply(t, web(heat), failing), true, "is CREATE_FAILED, because resource r failed")
		heattest.Failed(t, heattest.Apply(t, web(heat), failing, "{name: db, rollback: true}"), true, "is ROLLBACK_COMPLETE, because resource r failed")
		heat.Inject("^DELETE", 1, transporttest.After(func() { heat.Stacks()[0].SetStatus("DELETE_FAILED", "in use") }))
		heattest.Failed(t, heattest.Apply(t, web(heat), "absent: true"), true, "is DELETE_FAILED: in use")
	})
}

func TestLaterRunWaitsForWhatAnEarlierOneStarted(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		const note = " The task does not wait for Heat to finish."
		heattest.Succeeded(t, heattest.Apply(t, web(heat), first, "wait: false"), true, "Stack web was created."+note)
		created := heat.Stacks()[0]
		valuetest.Equal(t, created.Status(), "CREATE_IN_PROGRESS")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), first), false, "Stack web is deployed.")
		valuetest.Equal(t, created.Status(), "CREATE_COMPLETE")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), "{absent: true, wait: false}"), true, "Stack web is being deleted."+note)
		heattest.Succeeded(t, heattest.Apply(t, web(heat), "{absent: true, wait: false}"), false, "Stack web is DELETE_IN_PROGRESS.")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), "absent: true"), false, "Stack web is absent.")
		valuetest.Equal(t, created.Status(), "DELETE_COMPLETE")
		heat.Wrote(t, "POST DELETE")
	})
}

func TestRecreate(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", `template: {heat_template_version: 2018-08-31, resources: {
			made: {type: OS::Heat::Value}, r: {type: OS::Heat::TestResource, properties: {fail: true}}}}`)
		heat.Inject("^POST /stacks/preview", 1, heattest.Refuse(400, "StackValidationFailed", "bad template"))
		heattest.Failed(t, heattest.Apply(t, web(heat), first, "on_failed: recreate"), false, "bad template")
		valuetest.Equal(t, len(heat.Requests("/files")), "1")

		out := heattest.Apply(t, web(heat), first, "on_failed: recreate")
		heattest.Succeeded(t, out, true, "Stack web was deleted and created again. It was CREATE_FAILED.")
		valuetest.Equal(t, steps(out), "[[made, delete], [r, add]]")
		heat.Wrote(t, "DELETE POST")
	})
}

func TestTagsThatAnUpdateSends(t *testing.T) {
	for args, want := range map[string]string{
		"{}": "[a]", "tags: [b, c]": `["b,c"]`, "tags: []": "[]", "{tags: [], partial: true}": `[""]`,
	} {
		heattest.Run(t, args, func(t *testing.T, heat *heattest.Heat) {
			heat.Add("web", first+"\ntags: a")
			heattest.Apply(t, web(heat), second, args)
			valuetest.Equal(t, valuetest.At(heat.Requests(update)[0].Body, "[tags]"), want)
		})
	}
}

func TestRegistryEntriesOfTheCloudAreNoDifference(t *testing.T) {
	for entry, differs := range map[string]bool{
		"Cloud::Value: OS::Heat::Value": false, "Old::Net: 'OS::Neutron*'": false, "My::Value: OS::Heat::Value": true,
	} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			heat.Add("web", first+"\nenvironment: {resource_registry: {"+entry+"}}")
			if out := heattest.Check(t, web(heat), first); out.Err != nil || out.Changed != differs {
				t.Errorf("%s: %s", entry, out.Message)
			}
		})
	}
}
