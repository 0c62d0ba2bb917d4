package heatstructureddeployment

import (
	"context"
	"strings"
	"testing"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heattest"
)

const (
	app = `{name: app, servers: {a: id-a, b: id-b}, input_values: {port: 80}, timeout: 5,
		config: {config: {port: {get_input: port}}, outputs: [pid]}}`
	newPort = "input_values: {port: 81}"
	success = "{deploy_status_code: 0, deploy_stdout: done, pid: 7}"
)

// cloud is a Heat beside a Nova that has no servers.
type cloud struct{ *heattest.Heat }

func (cloud) ServerIsGone(context.Context, string) (bool, error) { return true, nil }

func on(heat *heattest.Heat) *task { return &task{options: options{connection: cloud{heat}}} }

// withServers is heattest.Test with two servers that answer with success.
func withServers(t *testing.T, test func(t *testing.T, heat *heattest.Heat)) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Answer("id-a", success)
		heat.Answer("id-b", success)
		test(t, heat)
	})
}

func statuses(out engine.Outcome) any { return valuetest.At(out.Returned, "servers.@values.#.status") }

func TestLifecycle(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		out := heattest.Apply(t, on(heat), app)
		heattest.Succeeded(t, out, true, "Deployment app was created.")
		valuetest.Equal(t, valuetest.At(out.Returned, "servers.b"),
			"{server: id-b, status: COMPLETE, deploy_status_code: 0, deploy_stdout: done, deploy_stderr: null, outputs: {pid: 7}}")
		out = heattest.Apply(t, on(heat), app)
		heattest.Succeeded(t, out, false, "Deployment app is deployed.")
		valuetest.Equal(t, statuses(out), "[COMPLETE, COMPLETE]")
		out = heattest.Apply(t, on(heat), app, newPort)
		heattest.Succeeded(t, out, true, "Deployment app was updated. It differed in its input_values.")
		valuetest.Equal(t, valuetest.At(heattest.Changes(out), "servers.#.a.config"), "[{port: 80}, {port: 81}]")
		out = heattest.Apply(t, on(heat), "{name: app, state: absent}")
		heattest.Succeeded(t, out, true, "Deployment app was deleted.")
		valuetest.Equal(t, out.Returned, "{servers: {}}")
		heat.Wrote(t, "POST PUT DELETE")
	})
}

func TestInvalidOptions(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.AddConfig("{name: script, config: echo}")
		for args, want := range map[string]string{
			"name: 1app":            "is not a valid stack name",
			"server: id-c":          "give either server or servers",
			"servers: null":         "give either server or servers",
			"servers: {a: ''}":      `expected a server's id for "a", got empty text`,
			"config: null":          "option config is required",
			"config: script":        "a structured deployment needs a mapping",
			"batch_pause: 1":        "batch_pause needs batch_size",
			"secret_inputs: [prot]": "option secret_inputs: ",

			"{input_values: {}, input_values_validate: STRICT}": "neither declared nor given: port;",
		} {
			out := heattest.Apply(t, on(heat), app, args)
			heattest.Failed(t, out, false, want)
			valuetest.Equal(t, out.Returned, "{}")
		}
	})
}

func TestStackOfSomeoneElseIsNotTouched(t *testing.T) {
	for tag, want := range map[string]string{"other": "is not a deployment that Tenon made", tagPrefix + "2": "made by a later Tenon"} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			heat.Add("app", "{template: {}, tags: "+tag+"}")
			heattest.Failed(t, heattest.Apply(t, on(heat), app), false, want)
			heattest.Failed(t, heattest.Apply(t, on(heat), app, "state: absent"), false, want)
		})
	}
}

func TestStoredConfig(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Succeeded(t, heattest.Check(t, on(heat), app, "config: base"), true, "Deployment app is set to be deployed.")
		heattest.Failed(t, heattest.Apply(t, on(heat), app, "config: base"), false, "there is no config base")

		id := heat.AddConfig("{name: base, config: {listen: {get_input: port}}}")
		heat.Inject("^POST", 1, transporttest.LoseRequest)
		out := heattest.Apply(t, on(heat), app, "config: base")
		valuetest.Equal(t, valuetest.At(heattest.Changes(out), "servers.1.a.config"), "{listen: 80}")
		heat.Wrote(t, "POST POST")
		valuetest.Equal(t, len(heat.Requests(id)), "1") // The retry does not read it again.
	})
}

func TestServerThatFails(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Answer("id-b", `{deploy_status_code: 2, deploy_stderr: "disk full\n"}`)
		out := heattest.Apply(t, on(heat), app)
		heattest.Failed(t, out, true, "server b failed: disk full\nstack app")
		valuetest.Equal(t, statuses(out), "[COMPLETE, FAILED]")
		heat.Answer("id-b", "{deploy_status_code: 2}")
		heattest.Failed(t, heattest.Apply(t, on(heat), app), true, "server b failed: deploy_status_code : Deployment exited")
	})
}

func TestSilentServerHoldsUpLaterBatchesAndOldAnswersAreNotShown(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Apply(t, on(heat), app, "batch_size: 1")
		heat.Answer("id-a", "")
		out := heattest.Apply(t, on(heat), app, newPort, "batch_size: 1")
		heattest.Failed(t, out, true, "no answer yet from a\nif none can come, withdraw the deployment with state absent; timed out")
		valuetest.Equal(t, valuetest.At(out.Returned, "servers.@values.#.[status,deploy_stdout]"), "[[IN_PROGRESS, null], [PENDING, null]]")
	})
}

func TestActionsThatDoNotApply(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		valuetest.Equal(t, statuses(heattest.Apply(t, on(heat), app, "actions: [DELETE]")), "[SKIPPED, SKIPPED]")
		valuetest.Equal(t, heattest.Check(t, on(heat), app, "actions: [DELETE]", newPort).Warnings,
			`["Option actions lacks UPDATE, so the servers that already have the config do not get this change."]`)
	})
}

func TestPausesRepeatOnlyWhenServersGetSomethingNew(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		for _, args := range []string{"batch_pause: 1", "batch_pause: 2", "batch_pause: 2\n" + newPort, "batch_pause: 2\n" + newPort} {
			heattest.Apply(t, on(heat), app, "batch_size: 1", args)
		}
		var pauses []string
		for _, request := range heat.Requests("^(POST|PUT)") {
			for _, name := range request.Body.Map("template").Map("resources").Keys() {
				if strings.HasPrefix(name, "pause") {
					pauses = append(pauses, name)
				}
			}
		}
		valuetest.Equal(t, pauses, "[pause-0-1, pause-0-1, pause-1-1]")
	})
}

func TestInputThatBecomesSecretHidesItsOldValueToo(t *testing.T) {
	withServers(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Apply(t, on(heat), app, "input_values: {port: old-hush}")
		out := heattest.Check(t, on(heat), app, "{input_values: {port: new-hush}, secret_inputs: [port]}")
		valuetest.Equal(t, heattest.Changes(out).Get("secret_inputs"), "[[], [port]]")
		heattest.Hides(t, out, "-hush")
	})
}
