package heatstacks

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heattest"
	"tenon/shared/openstack/heat/stacktask"
)

const template = `template: {
	heat_template_version: 2018-08-31,
	parameters: {size: {type: number, default: 1}, fail: {type: boolean, default: false}},
	resources: {
		key: {type: OS::Heat::RandomString, properties: {length: {get_param: size}}},
		server: {type: OS::Heat::TestResource, properties: {fail: {get_param: fail}}}},
	outputs: {size: {value: {get_param: size}}}}`

func on(heat *heattest.Heat) engine.Task {
	return &task{newStack: func() *stacktask.Task { return &stacktask.Task{Connection: heat} }}
}

// stacks gives each item the template.
func stacks(items ...string) string {
	return "stacks: [{" + strings.Join(items, ", "+template+"}, {") + ", " + template + "}]"
}

func chain(size int) string {
	return stacks("name: b, parameters_from: {size: [a, size]}", fmt.Sprintf("name: a, parameters: {size: %d}", size))
}

func TestABadListFailsBeforeAnyRequest(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for args, want := range map[string]string{
			stacks("name: a, depends_on: b", "name: b, parameters_from: {size: [a, size]}"): "cycle: a needs b needs a",
			stacks("name: a, depends_on: [a]"):                                              "cycle: a needs a",
			stacks("name: a, depends_on: [bc]", "name: bb"):                                 `unknown stack "bc"; did you mean "bb"?`,
			stacks("name: a", "name: A"):                                                    "stack A is listed twice",
			stacks("name: a, state: absent", "name: b, depends_on: a"):                      "stack b needs a, which is to be absent",
			stacks("name: a, wait: false", "name: b, depends_on: a"):                        "b must wait for it",
			stacks("name: a, parameters_from: {size: [b]}"):                                 "expected a stack and an output",
			stacks("name: 00000000-0000-4000-8000-000000000001"):                            "by its name",
			stacks("name: a", "tags: x"):                                                    "item 2: option name is required",
			stacks("name: a", "name: b, colour: red"):                                       `[b] unknown option "colour"`,
			stacks("name: a, parameters: {size: 1}, parameters_from: {size: [b, size]}"):    "in both parameters and parameters_from",
			"stacks: [" + strings.Repeat("{},", maxStacks+1) + "]":                          "limit of 1000 stacks",
		} {
			heattest.Failed(t, heattest.Apply(t, on(heat), args), false, want)
		}
		valuetest.Equal(t, len(heat.Requests("")), "0")
	})
}

func TestAMissingOutputFailsBeforeAnyWrite(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for source, want := range map[string]string{"[a, siz]": `unknown output "siz"`, "[c, size]": "there is no stack c"} {
			args := stacks("name: a", "name: b, parameters_from: {size: "+source+"}")
			heattest.Failed(t, heattest.Check(t, on(heat), args), false, want)
			heattest.Failed(t, heattest.Apply(t, on(heat), args), false, want)
		}
		heat.Wrote(t, "")
	})
}

func TestAPlanThatIsOvertakenLeavesNoForecast(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		first := strings.Replace(template, "outputs: {size: {value: {get_param: size}}}", "outputs: {size: {value: {yaql: {expression: $.data, data: 1}}}}", 1)
		heat.Inject("^POST /stacks/preview", 1, func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
			heat.Start("a", first)
			handle(w)
		})
		heattest.Apply(t, on(heat), "stacks: [{name: a, "+first+"}, {name: b, parameters_from: {size: [a, size]}, "+template+"}]")
		created := heat.Requests("^POST /stacks$")
		if len(created) != 1 || placeholder.In(created[0].Body) {
			t.Errorf("got %s", value.JSON(created))
		}
	})
}

func TestTheGuardOfOneStackStopsAll(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Succeeded(t, heattest.Apply(t, on(heat), chain(2)), true, "2 of 2 stacks changed.")
		heattest.Succeeded(t, heattest.Apply(t, on(heat), chain(2)), false, "0 of 2 stacks changed.")
		out := heattest.Apply(t, on(heat), strings.Replace(chain(3), "name: b", "name: b, prevent: [replace]", 1), "prevent: [delete]")
		heattest.Failed(t, out, false, "[b] stack b: prevent forbids")
		valuetest.EqualAt(t, out.Returned, "[stacks.a.outputs.size,stacks.a.skipped,plan.resources.#.stack,plan.outputs]", "[2, true, [b, a], [b.size, a.size]]")
		heat.Wrote(t, "POST POST")
	})
}

func TestStacksRunSideBySideAndAreDeletedInReverse(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		items := []string{"name: last, depends_on: [s0, s23]"}
		for i := range 24 {
			items = append(items, fmt.Sprint("name: s", i))
		}
		started := time.Now()
		heattest.Succeeded(t, heattest.Apply(t, on(heat), stacks(items...), "concurrency: 8"), true, "25 of 25 stacks changed.")
		valuetest.Equal(t, int(time.Since(started)/heattest.ActionTime), "4")

		heattest.Apply(t, on(heat), stacks(items[1], items[24], items[0]), "{state: absent, concurrency: 1}")
		var order []string
		for _, request := range heat.Requests("^DELETE") {
			order = append(order, strings.Split(request.Line, "/")[2])
		}
		valuetest.Equal(t, order, "[last, s0, s23]")
	})
}

func TestOnlyWhatWasReviewedIsApplied(t *testing.T) {
	for _, form := range []string{"plan", "plan.id"} {
		heattest.Run(t, form, func(t *testing.T, heat *heattest.Heat) {
			heattest.Apply(t, on(heat), chain(2))
			review := heattest.Check(t, on(heat), chain(3))
			expected := "expect_plan: " + string(value.JSON(valuetest.At(review.Returned, form)))

			heattest.Failed(t, heattest.Apply(t, on(heat), chain(4), expected), false, "inputs differ")
			heattest.Succeeded(t, heattest.Apply(t, on(heat), chain(3), expected), true, "2 of 2 stacks changed.")
			heattest.Succeeded(t, heattest.Apply(t, on(heat), chain(3), expected), false, "0 of 2 stacks changed.")
			heattest.Apply(t, on(heat), chain(5))
			heattest.Failed(t, heattest.Apply(t, on(heat), chain(3), expected), false, "has changed since")
			heat.Wrote(t, "POST POST PUT PUT PUT PUT")
		})
	}
}

func TestAStackWithItsOwnDriftIsNotWarnedOfTheCommonRepairAllow(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for _, c := range []struct{ common, own, warnings string }{
			{"drift: repair", "name: a, drift: report", "0"},
			{"drift: repair", "name: a, drift: report, repair_allow: [resize]", "1"},
			{"drift: report", "name: a", "1"},
		} {
			out := heattest.Check(t, on(heat), "repair_allow: [remove]", c.common, stacks(c.own))
			valuetest.Equal(t, len(out.Warnings), c.warnings)
		}
		out := heattest.Check(t, on(heat), "repair_allow: [remove]", stacks("name: a, drift: repair"))
		args, _ := on(heat).(*task).argumentsOf(valuetest.Map("drift: repair"), valuetest.Map("repair_allow: [remove]"))
		valuetest.Equal(t, []any{len(out.Warnings), args.Get("repair_allow")}, "[0, [remove]]")
	})
}
