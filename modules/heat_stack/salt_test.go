package heatstack

import (
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/front/salt"
	"tenon/shared/openstack/heat/heattest"
)

func saltFunction(heat *heattest.Heat, name string) (salt.Function, engine.Task) {
	function := saltFunctions[slices.IndexFunc(saltFunctions, func(f salt.Function) bool { return f.Name == "heat."+name })]
	task := function.New().(*saltTask)
	task.Connection = heat
	return function, task
}

func TestDeployedUpdatesOnlyIfAsked(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		deployed := func(args string) engine.Outcome {
			_, task := saltFunction(heat, "deployed")
			return heattest.Apply(t, task, web, args)
		}
		heattest.Succeeded(t, deployed("timeout: 5"), true, "Stack web was created.")
		valuetest.Equal(t, heat.Requests("^POST")[0].Body.Get("timeout_mins"), "5")
		heattest.Succeeded(t, deployed("params: {size: 2}"), false,
			"Stack web is deployed. It differs in its parameters, and is left alone because update is False.")
		heattest.Succeeded(t, deployed("{params: {size: 2}, update: true, poll: 0}"), true,
			"Stack web was updated. It differed in its parameters. The task does not wait for Heat to finish.")
	})
}

func TestExecutionFunctionsKeepTheirOldResults(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		call := func(name string, result bool, commentStart string, args ...string) {
			t.Helper()
			function, task := saltFunction(heat, name)
			returned, err := function.Result(heattest.Apply(t, task, args...), valuetest.Map(args...))
			if got := returned.(*value.Map); err != nil || got.Get("result") != result || !strings.HasPrefix(got.Text("comment"), commentStart) {
				t.Errorf("%s: %s, %v", name, value.JSON(got), err)
			}
		}
		call("create_stack", false, "Parameter name missing or None")
		call("update_stack", false, "Update failed: no stack web", web)
		call("delete_stack", false, "No stack web", "name: web")
		heat.Inject("^POST", 1, heattest.Refuse(400, "StackValidationFailed", "bad"))
		call("create_stack", false, "Template not valid: ", web)
		call("create_stack", true, "Created stack 'web'.", web)
		valuetest.Equal(t, heat.Stacks()[0].Status(), "CREATE_IN_PROGRESS")
		call("create_stack", false, "The Stack (web) already exists", web)
		call("update_stack", true, "Updated stack 'web'.", web)
		call("update_stack", false, "Updated stack FAILED'web': ", web, "{poll: 1, parameters: {fail: true}}")
		call("delete_stack", true, "Deleted stack web.", "name: web")
	})
}
