package heatstack

import (
	"strings"
	"testing"
	"time"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heattest"
	"tenon/shared/openstack/heat/stacktask"
)

const web = `{name: web, template: {
	heat_template_version: 2018-08-31,
	parameters: {size: {type: number, default: 1}, fail: {type: boolean, default: false}},
	resources: {
		key: {type: OS::Heat::RandomString, properties: {length: {get_param: size}}},
		server: {type: OS::Heat::TestResource, properties: {fail: {get_param: fail}}}},
	outputs: {size: {value: {get_param: size}}}}}`

func on(heat *heattest.Heat) *stacktask.Task { return &stacktask.Task{Connection: heat} }

func TestInvalidOptionsFailBeforeAnyRequest(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for args, want := range map[string]string{
			"template_content: x":                     "not both",
			"template: null":                          "template or template_content is required",
			"template: mem://none.yaml":               "none.yaml",
			"clear_parameters: [size]":                "needs existing: true",
			"{on_failed: recreate, existing: true}":   "cannot be used with existing",
			"tags: ['a,b']":                           "is not a valid tag",
			"tags: [" + strings.Repeat("a", 81) + "]": "is not a valid tag",
			"{name: 1web, state: absent}":             "is not a valid stack name",
		} {
			heattest.Failed(t, heattest.Apply(t, on(heat), web, args), false, want)
		}
		valuetest.Equal(t, len(heat.Requests("")), "0")
	})
}

func TestResult(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		expect := func(out engine.Outcome, want string) {
			t.Helper()
			valuetest.Equal(t, valuetest.At(out.Returned, "[plan.action,stack.status,outputs]"), want)
		}
		expect(heattest.Check(t, on(heat), web), "[create, {size: 1}]")
		expect(heattest.Apply(t, on(heat), web, "{parameters: {size: 2}, timeout: 90}"), "[create, CREATE_COMPLETE, {size: 2}]")
		valuetest.Equal(t, heat.Requests("^POST /stacks$")[0].Body.Get("timeout_mins"), "2")
		expect(heattest.Apply(t, on(heat), "{name: web, existing: true}"), "[none, CREATE_COMPLETE, {size: 2}]")
		expect(heattest.Apply(t, on(heat), "{name: web, existing: true, clear_parameters: [size]}"), "[update, UPDATE_COMPLETE, {size: 1}]")
		expect(heattest.Apply(t, on(heat), web, "parameters: {fail: true}"), "[update, UPDATE_FAILED, {size: 1}]")
		expect(heattest.Apply(t, on(heat), "{name: web, state: absent}"), "[delete]")
		heat.Wrote(t, "POST PATCH PUT DELETE")
	})
}

func TestTimeoutReturnsTheStackAsLastSeen(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Inject("^POST", 1, transporttest.After(func() { heat.Stacks()[0].SetStatus("CREATE_IN_PROGRESS", "") }))
		started := time.Now()
		out := heattest.Apply(t, on(heat), web, "timeout: 7")
		heattest.Failed(t, out, true, "timed out")
		valuetest.Equal(t, []any{valuetest.At(out.Returned, "stack.status"), time.Since(started).String()}, "[CREATE_IN_PROGRESS, 7s]")
	})
}

func TestBrokenOutputWarnsOnlyOnAHealthyStack(t *testing.T) {
	for status, want := range map[string]string{"CREATE_COMPLETE": `["Heat could not work out output a: broken"]`, "CREATE_FAILED": "[]"} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			heat.Inject("resolve_outputs=true", 1, heattest.Reply(200, "stack: {stack_status: "+status+", outputs: [{output_key: a, output_error: broken}]}"))
			valuetest.Equal(t, heattest.Apply(t, on(heat), web).Warnings, want)
		})
	}
}

func TestRepairAllowWithoutRepairGetsAWarning(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for args, want := range map[string]string{
			"{}":                              "Option repair_allow has no effect with drift: ignore. Set drift: repair, or remove repair_allow.",
			"drift: report":                   "Option repair_allow has no effect with drift: report. Set drift: repair, or remove repair_allow.",
			"drift: repair":                   "",
			"repair_allow: []":                "",
			"{state: absent, template: null}": "These options have no effect with state absent: repair_allow.",
		} {
			out := heattest.Check(t, on(heat), web, "repair_allow: [remove]", args)
			if got := strings.Join(out.Warnings, "\n"); out.Err != nil || got != want {
				t.Errorf("%s: got the warnings %q and the error %v, want %q", args, got, out.Err, want)
			}
		}
	})
}
