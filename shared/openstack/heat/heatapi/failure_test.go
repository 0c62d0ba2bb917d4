package heatapi_test

import (
	"testing"

	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/heattest"
)

func TestFailureNamesTheResource(t *testing.T) {
	for _, c := range []struct{ status, cause, want string }{
		{"CREATE_FAILED", "timed out", ": timed out"},
		{"CREATE_FAILED", "Error: resources.a: no", ", because resource a failed: Error: resources.a: no"},
		{"UPDATE_FAILED", "resources.a.resources[0].resources.b: no", ", because resource a/0/b failed: resources.a.resources[0].resources.b: no"},
		{"ROLLBACK_FAILED", "first", ": first; the rollback then failed too: last"},
		{"ROLLBACK_FAILED", "last", ": last"},
	} {
		failure := heatapi.Failure{Stack: &heatapi.Stack{Ref: heatapi.Ref{Name: "web", ID: "1"}, Status: c.status, Reason: "last"}, Cause: c.cause}
		if want := "stack web (1) is " + c.status + c.want; failure.Error() != want {
			t.Errorf("got  %s\nwant %s", failure.Error(), want)
		}
	}
}

func TestDiagnoseFindsTheCauseOfARollback(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		web := heat.Add("web", failing+"\ndisable_rollback: false")
		rolledBack := &heatapi.Stack{Ref: web.Ref, Status: "ROLLBACK_COMPLETE", Reason: "rolled back"}
		wantError(t, heat.Client().Diagnose(t.Context(), rolledBack), "Test resource failed r")

		web.Update(working)
		web.SetStatus("ROLLBACK_COMPLETE", "cancelled")
		if cause := heat.Client().Diagnose(t.Context(), rolledBack).Cause; cause != "rolled back" {
			t.Errorf("a cancelled update has the cause %q", cause)
		}
	})
}

func TestNeverCompleted(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		expect := func(stack *heattest.Stack, want bool) {
			t.Helper()
			if got, err := heat.Client().NeverCompleted(t.Context(), stack.Ref); got != want || err != nil {
				t.Errorf("got %t, %v", got, err)
			}
		}
		web := heat.Add("web", failing)
		expect(web, true)
		web.SetStatus("UPDATE_FAILED", "")
		expect(web, true)
		web.SetStatus("UPDATE_COMPLETE", "")
		web.SetStatus("UPDATE_FAILED", "")
		expect(web, false)

		purged := heat.Add("purged", failing)
		purged.PurgeEvents()
		expect(purged, false)
	})
}
