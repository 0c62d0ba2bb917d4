package stack_test

import (
	"testing"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heattest"
)

func TestRunningActionWithTheSameInputsGivesTheResult(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Start("web", failing)
		heattest.Failed(t, heattest.Apply(t, web(heat), failing), false, "is CREATE_FAILED")
	})
}

func TestRunningActionWithOtherInputsEndsFirst(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		theirs := heat.Start("web", first)
		heat.Inject(update, 1, transporttest.Before(func() { valuetest.Equal(t, theirs.Status(), "CREATE_COMPLETE") }))
		heattest.Apply(t, web(heat), second, "wait: false")
		heat.Wrote(t, "PUT")
	})
}

func TestSomeoneElseCreatesFirst(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Inject(create, 1, transporttest.Before(func() { heat.Start("web", first) }))
		heattest.Succeeded(t, heattest.Apply(t, web(heat), first), false, "Stack web is deployed.")
	})
}

func TestDuplicateCreateDeletesItsOwnStack(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		var theirs *heattest.Stack
		heat.Inject(create, 1, transporttest.After(func() { theirs = heat.Start("web", first) }))
		out := heattest.Apply(t, web(heat), first)
		if left := heat.Stacks(); out.Err != nil || len(out.Warnings) != 1 || len(left) != 1 || left[0] != theirs {
			t.Errorf("%d stacks are left after %+v", len(left), out)
		}
	})
}

func TestUpdateDoesNotCancelOneThatJustStarted(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		existing := heat.Add("web", first)
		heat.Inject("/events", 1, transporttest.Before(func() { existing.Update(second) }))
		heattest.Succeeded(t, heattest.Apply(t, web(heat), second), false, "Stack web is deployed.")
	})
}

func TestAnUpdateThatHeatAcceptsAndDropsFails(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", first)
		heat.Inject(update, 1, heattest.Reply(202, "{}"))
		heattest.Failed(t, heattest.Apply(t, web(heat), second), true, "someone else updated stack web")
	})
}

func TestSomeoneElseActsDuringTheUpdate(t *testing.T) {
	for failure, act := range map[string]func(*heattest.Stack){
		"someone else updated stack web meanwhile, and it now differs in its template": func(s *heattest.Stack) { s.Update(first) },
		"someone else deleted stack web":                                               (*heattest.Stack).Delete,
		"":                                                                             func(s *heattest.Stack) { s.Update(second) },
	} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			existing := heat.Add("web", first)
			heat.Inject(update, 1, transporttest.After(func() { act(existing) }))
			if out := heattest.Apply(t, web(heat), second); failure != "" {
				heattest.Failed(t, out, true, failure)
			} else {
				heattest.Succeeded(t, out, true, "Stack web was updated. It differed in its template.")
			}
		})
	}
}

func TestStackThatVanishesWhileItIsReadIsReadAgain(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", first)
		gone := heattest.Refuse(404, "EntityNotFound", "gone")
		heat.Inject("/files", 1, gone)
		heattest.Succeeded(t, heattest.Apply(t, web(heat), first), false, "Stack web is deployed.")
		heat.Inject("/resources", 1, gone)
		heattest.Succeeded(t, heattest.Apply(t, web(heat), "absent: true"), true, "Stack web was deleted.")
	})
}

func TestCreateWithNoClearAnswer(t *testing.T) {
	for writes, fault := range map[string]transporttest.Fault{"POST": transporttest.LoseReply, "POST POST": transporttest.LoseRequest} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			heat.Inject(create, 1, fault)
			heattest.Succeeded(t, heattest.Apply(t, web(heat), first), true, "Stack web was created.")
			heat.Wrote(t, writes)
		})
	}
}
