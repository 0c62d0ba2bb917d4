package evidence_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heattest"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

const nesting = `{template: {heat_template_version: rocky, resources: {inner: {type: leaf.yaml}}},
	files: {leaf.yaml: "{heat_template_version: rocky, resources: {leaf: {type: OS::Heat::Value}}}"}}`

func read(t *testing.T, heat *heattest.Heat, stack *heattest.Stack) (*evidence.Reader, *plan.Stack) {
	t.Helper()
	current, first := heat.Client().Show(t.Context(), stack.Ref, false)
	stored, second := heat.Client().Inputs(t.Context(), stack.Ref)
	reader := evidence.NewReader(heat.Client(), heat, current, stored)
	tree, third := reader.Stack(t.Context())
	if err := errors.Join(first, second, third); err != nil {
		t.Fatal(err)
	}
	return reader, tree
}

func TestAStackLagsUnlessItsEventsShowThatItDoesNot(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		stack := heat.Add("web", nesting)
		lags := func() []any {
			_, top := read(t, heat, stack)
			return []any{top.MayLag, top.Resources["inner"].Nested.MayLag}
		}
		valuetest.Equal(t, lags(), "[false, false]")
		heat.Inject("/events", 1, heattest.Refuse(403, "Forbidden", "no"))
		valuetest.Equal(t, lags(), "[false, true]")
		stack.AddNestedEvents("inner", "SIGNAL_COMPLETE", 1200) // These fill more than the first page.
		valuetest.Equal(t, lags(), "[false, false]")
		stack.AddNestedEvents("inner", "UPDATE_COMPLETE", 1)
		stack.AddNestedEvents("inner", "CHECK_COMPLETE", 1200)
		valuetest.Equal(t, lags(), "[false, true]")
		stack.SetStatus("UPDATE_FAILED", "")
		valuetest.Equal(t, lags()[0], "true")
	})
}

func TestAStackWhoseOwnEventsWerePurgedMayLag(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		stack := heat.Add("web", nesting)
		stack.PurgeEvents()
		_, top := read(t, heat, stack)
		valuetest.Equal(t, top.Resources["inner"].Nested.MayLag, "true")
	})
}

func TestRecheckSeesANestedUpdateThatOnlyTheEventsShow(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		stack := heat.Add("web", nesting)
		reader, _ := read(t, heat, stack)
		stack.AddNestedEvents("inner", "UPDATE_COMPLETE", 1)
		if err := reader.Recheck(t.Context()); !errors.Is(err, transport.ErrConflict) {
			t.Errorf("got %v", err)
		}
	})
}

func TestRecheckSeesAnUpdateThatHasAlreadyEnded(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		stack := heat.Add("web", nesting)
		stack.SetStatus("UPDATE_COMPLETE", "")
		reader, _ := read(t, heat, stack)
		if err := reader.Recheck(t.Context()); err != nil {
			t.Fatal(err)
		}
		stack.Update("template: {heat_template_version: rocky, resources: {db: {type: OS::Heat::Value}}}")
		heattest.Finish()
		if err := reader.Recheck(t.Context()); !errors.Is(err, transport.ErrConflict) {
			t.Errorf("got %v", err)
		}
	})
}

func planOf(t *testing.T, heat *heattest.Heat, before, after string) ([]engine.Step, error) {
	t.Helper()
	const layout = "{heat_template_version: rocky, resources: {%s}}"
	inputs := func(resources string) template.Inputs {
		return template.Stored(valuetest.Map(fmt.Sprintf(layout, resources)), nil, nil)
	}
	reader, current := read(t, heat, heat.Add("web", "template: "+fmt.Sprintf(layout, before)))
	result, unread := reader.Plan(t.Context(), plan.Request{Current: current, Stored: inputs(before), Wanted: inputs(after)})
	return result.Steps, unread
}

func TestAnAliasIsKnownByItsSchema(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		steps, err := planOf(t, heat, "a: {type: Cloud::Value}, b: {type: No::Such}, c: {type: No::Such}", "")
		if err != nil || !slices.Contains(steps[0].OtherTypes, "OS::Heat::Value") || !slices.Contains(steps[1].OtherTypes, engine.Any) {
			t.Errorf("got %v and %v", steps, err)
		}
		valuetest.Equal(t, len(heat.Requests("No::Such")), "1")
	})
}

func TestAFailedRequestIsNotTakenForAnEmptyAnswer(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Inject("/resource_types", heattest.Always, heattest.Refuse(403, "Forbidden", "no"))
		const layout = "a: {type: OS::Heat::Value, properties: {value: %d}}"
		if _, err := planOf(t, heat, fmt.Sprintf(layout, 1), fmt.Sprintf(layout, 2)); transport.Status(err) != 403 {
			t.Errorf("got %v", err)
		}
	})
}
