package heatapi_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/heattest"
)

const (
	working = `template: {resources: {r: {type: OS::Heat::TestResource}}}`
	failing = `template: {resources: {r: {type: OS::Heat::TestResource, properties: {fail: true}}}}`
)

func writing(t *testing.T) context.Context {
	return transport.AllowWrites(t.Context(), new(transport.Ledger))
}

// wantError checks a part of an error's text. An empty part means that there must be no error.
func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if (err == nil) != (part == "") || err != nil && !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want %q", err, part)
	}
}

func TestCheckName(t *testing.T) {
	for name, valid := range map[string]bool{
		"a": true, "Web_1.x-y": true, strings.Repeat("a", 255): true, "00000000-0000-4000-8000-000000000001": true,
		"": false, "1a": false, "a/b": false, "a\n": false, strings.Repeat("a", 256): false,
	} {
		if err := heatapi.CheckName(name); (err == nil) != valid {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestStatus(t *testing.T) {
	for status, want := range map[string][3]bool{ // Busy, failed and deleted.
		"CREATE_COMPLETE": {}, "INIT_COMPLETE": {true}, "DELETE_IN_PROGRESS": {true},
		"UPDATE_FAILED": {false, true}, "ROLLBACK_COMPLETE": {false, true}, "DELETE_COMPLETE": {false, false, true},
	} {
		s := heatapi.Stack{Status: status}
		if got := [3]bool{s.Busy(), s.Failed(), s.Deleted()}; got != want {
			t.Errorf("%s: got %v, want %v", status, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		web := heat.Add("web", working)
		for _, key := range []string{"web", web.ID} {
			if ref, err := heat.Client().Find(t.Context(), key); ref == nil || *ref != web.Ref {
				t.Errorf("%s: %v, %v", key, ref, err)
			}
		}
		if ref, err := heat.Client().Find(t.Context(), "other"); ref != nil || err != nil {
			t.Errorf("a missing stack: %v, %v", ref, err)
		}
	})
}

func TestWrongAddressIsNotAMissingObject(t *testing.T) {
	for _, status := range []int{200, 404} {
		heattest.Run(t, fmt.Sprint(status), func(t *testing.T, heat *heattest.Heat) {
			heat.Inject(".", heattest.Always, heattest.Reply(status, "{other: service}"))
			_, err := heat.Client().Find(t.Context(), "web")
			wantError(t, err, "looking up stack web: ")
			_, err = heat.Client().Show(t.Context(), heatapi.Ref{Name: "web", ID: "1"}, false)
			wantError(t, err, "reading stack web: ")
			_, err = heat.Client().List(t.Context(), heatapi.Filter{})
			wantError(t, err, "listing stacks: ")
		})
	}
}

func TestShowAndResult(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Inject("^GET /stacks/web/1.resolve_outputs=true", 1, heattest.Reply(200, `stack: {
			id: "1", stack_name: web, stack_status: CREATE_COMPLETE, tags: [""], disable_rollback: false, creation_time: noon,
			timeout_mins: 5, outputs: [{output_key: a, output_value: 1}, {output_key: b, output_error: broken}]}`))
		stack, err := heat.Client().Show(t.Context(), heatapi.Ref{Name: "web", ID: "1"}, true)
		if err != nil || !stack.RollbackEnabled || stack.Outputs[1].Error != "broken" {
			t.Fatalf("%+v, %v", stack, err)
		}
		valuetest.Equal(t, heattest.Env().Secrets.Value(stack.OutputValues()), "{a: 1, b: null}")
		valuetest.Equal(t, valuetest.At(heattest.Env().Secrets.Value(stack.Result()), "[name,tags,created_at,timeout_mins,is_rollback_disabled,added]"),
			"[web, [], noon, 5, false, null]")
	})
}

func TestListFilter(t *testing.T) {
	for query, filter := range map[string]heatapi.Filter{
		"": {}, "name=web&show_hidden=true&tenant=p": {Name: "web", ProjectID: "p"},
		"id=1&show_hidden=true&show_nested=true": {ID: "1"}, "owner_id=1&show_hidden=true&show_nested=true": {OwnerID: "1"},
	} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			_, err := heat.Client().List(t.Context(), filter)
			if line := heat.Requests("")[0].Line; err != nil || line != "GET /stacks?"+query {
				t.Errorf("%+v: %s, %v", filter, line, err)
			}
		})
	}
}

func TestRequestBodies(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		client, empty := heat.Client(), value.MapOf()
		ref, createErr := client.Create(writing(t), "web", heatapi.Definition{
			Template: empty, Tags: []string{"a", "b"}, Rollback: new(true), Timeout: 61 * time.Second,
		})
		wantError(t, errors.Join(
			createErr,
			client.Update(writing(t), ref, heatapi.Update{Definition: heatapi.Definition{Template: empty, Timeout: 59 * time.Second}, Converge: true}),
			client.Update(writing(t), ref, heatapi.Update{Definition: heatapi.Definition{Tags: []string{}}, Partial: true, ClearParameters: []string{"p"}}),
		), "")
		heat.Wrote(t, "POST PUT PATCH")
		for i, want := range []string{
			`"stack_name": "web", "template": {}, "tags": "a,b", "disable_rollback": false, "timeout_mins": 2}`,
			`"template": {}, "converge": true}`,
			`"tags": "", "converge": false, "clear_parameters": ["p"]}`,
		} {
			if got := string(value.JSON(heat.Requests("")[i].Body)); got != `{"environment": {}, "files": {}, `+want {
				t.Errorf("got %s, want it to end in %s", got, want)
			}
		}
	})
}

func TestForbiddenCreateExplainsTrustsToAnApplicationCredential(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Inject("^POST", heattest.Always, heattest.Refuse(403, "Forbidden", "no"))
		for _, heat.ApplicationCredential = range []bool{false, true} {
			_, err := heat.Client().Create(writing(t), "web", heatapi.Definition{})
			if strings.Contains(fmt.Sprint(err), "Heat makes a trust") != heat.ApplicationCredential {
				t.Errorf("application credential %t: %v", heat.ApplicationCredential, err)
			}
		}
	})
}

func TestDeletingWhatIsGoneSucceeds(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		client, ref := heat.Client(), heatapi.Ref{Name: "web", ID: "1"}
		wantError(t, client.Delete(writing(t), ref), "")
		wantError(t, client.DeleteConfig(writing(t), "1"), "")
		heat.Inject(".", heattest.Always, heattest.Reply(404, "{other: service}"))
		wantError(t, client.Delete(writing(t), ref), "404")
		wantError(t, client.DeleteConfig(writing(t), "1"), "404")
	})
}

func TestMapsType(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for from, want := range map[string]bool{"Cloud::Value": true, "OS::Heat::RandomString": false, "No::Such": false} {
			if got, err := heat.Client().MapsType(t.Context(), from, "OS::Heat::Value"); got != want || err != nil {
				t.Errorf("%s: %t, %v", from, got, err)
			}
		}
		heat.Inject(".", heattest.Always, heattest.Refuse(500, "Error", "down"))
		_, err := heat.Client().MapsType(t.Context(), "A", "B")
		wantError(t, err, "reading resource type A: down")
	})
}

func TestConfigIDsReadsEveryPage(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		oldest := heat.AddConfig("name: app")
		marker := heat.AddConfig("name: other")
		for range 497 {
			heat.AddConfig("name: other")
		}
		heat.AddConfig("{name: app, project: someone-elses}")
		newest := heat.AddConfig("{name: app, project: " + heattest.Project + "}")
		// Without its marker, Heat lists the newest config a second time.
		heat.Inject("marker="+marker, 1, transporttest.Before(func() { wantError(t, heat.Client().DeleteConfig(writing(t), marker), "") }))
		ids, err := heat.Client().ConfigIDs(t.Context(), "app")
		wantError(t, err, "")
		valuetest.Equal(t, ids, "["+newest+", "+oldest+"]")
		heat.Wrote(t, "DELETE")
	})
}
