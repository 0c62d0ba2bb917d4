package engine_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

func impactOf(action engine.Actions, steps ...engine.Step) func(context.Context) (engine.Impact, error) {
	return func(context.Context) (engine.Impact, error) {
		return engine.Impact{Kind: "stack", Name: "web", Action: action, Steps: steps}, nil
	}
}

func guarded(plan engine.Plan) *task {
	return &task{guard: new(engine.Guard), observe: func(context.Context, *engine.Run) (engine.Plan, error) { return plan, nil }}
}

var replaceDisk = engine.Step{Name: "db/0/disk", Type: "My::Disk", OtherTypes: []string{"OS::Cinder::Volume"}, Possible: engine.Update | engine.Replace, Because: "size"}

func TestTheGuardRefusesWhatARuleSelects(t *testing.T) {
	anything := engine.Step{Name: "app/" + engine.Any, Type: engine.Any, Possible: engine.None | engine.Replace}
	update := engine.Step{Name: "disk", Possible: engine.Update}
	resize := engine.Step{Name: "db/0", Possible: engine.Update, Disrupts: true}
	detach := engine.Step{Name: "link", Possible: engine.Delete, Disrupts: true, Interrupts: []engine.Subject{{Name: "db"}, {}}}
	either := engine.Step{Name: "db", Possible: engine.Replace | engine.Delete}
	remove, add := engine.Step{Name: "db", Possible: engine.Delete}, engine.Step{Name: "db", Possible: engine.Add}
	for _, c := range []struct {
		prevent string
		impact  func(context.Context) (engine.Impact, error)
		refused bool
	}{
		{"[]", impactOf(engine.Update, replaceDisk), false},
		{"[replace]", impactOf(engine.Update, update, replaceDisk), true},
		{"[delete]", impactOf(engine.Update, replaceDisk), false},
		{"[{name: disk}]", impactOf(engine.Update, replaceDisk), true},
		{"[{name: disk}]", impactOf(engine.Update, update), false},
		{"[{name: 'db/*'}]", impactOf(engine.Update, replaceDisk), true},
		{"[{name: db}]", impactOf(engine.Update, replaceDisk), false},
		{"[{name: db}]", impactOf(engine.Update, anything), true},
		{"[{type: 'My::*'}]", impactOf(engine.Update, replaceDisk), true},
		{"[{type: 'OS::Cinder::*'}]", impactOf(engine.Update, replaceDisk), true},
		{"[{name: disk, type: 'OS::Nova::*'}]", impactOf(engine.Update, replaceDisk), false},
		{"[{type: Other}]", impactOf(engine.Update, anything), true},
		{"[replace]", impactOf(engine.Update, either), true},
		{"[delete]", impactOf(engine.Update, either), true},
		{"[replace]", impactOf(engine.Update, remove), false},
		{"[replace]", impactOf(engine.Update, remove, add), true},
		{"[{}]", impactOf(engine.Update, engine.Step{Name: "db", Possible: engine.Retain}), false},
		{"[{}]", impactOf(engine.Update, resize), false},
		{"[disrupt]", impactOf(engine.Update, resize), true},
		{"[disrupt]", impactOf(engine.Update, update, replaceDisk), false},
		{"[{except: [db/0/disk]}]", impactOf(engine.Update, replaceDisk), false},
		{"[{action: disrupt, name: db}]", impactOf(engine.Update, detach), true},
		{"[{action: disrupt, name: web}]", impactOf(engine.Update, detach), false},
		{"[{name: db}]", impactOf(engine.Update, detach), false},
		{"[{type: ../db.yaml}]", impactOf(engine.Update, engine.Step{Name: "db", Type: "parts/db.yaml", Possible: engine.Delete}), true},
		{"[{type: 'db*.yaml'}]", impactOf(engine.Update, engine.Step{Name: "db", Type: "parts/db.yaml", Possible: engine.Delete}), true},
		{"[{except: [disk]}]", impactOf(engine.Update, replaceDisk), true},
		{"[{except: [db/0/disk]}]", impactOf(engine.Update, replaceDisk, remove), true},
		{"[{except: [db/0/disk]}, {name: disk}]", impactOf(engine.Update, replaceDisk), true},
		{"[{except: ['app/*']}]", impactOf(engine.Update, anything), false},
		{"[{except: ['*', 'db/*']}]", impactOf(engine.Update, replaceDisk), true},
		{"[delete]", impactOf(engine.Delete), true},
		{"[replace]", impactOf(engine.Delete), false},
		{"[replace]", impactOf(engine.Replace), true},
		{"[{}]", impactOf(engine.Replace), true},
		{"[delete]", impactOf(engine.Replace), false},
		{"[{}]", impactOf(engine.Update), false},
		{"[replace]", impactOf(0), true},
		{"[]", impactOf(0), false},
		{"[]", nil, false},
		{"[{name: db}]", nil, true},
		{"[]", func(context.Context) (engine.Impact, error) { return engine.Impact{}, errors.New("no preview") }, true},
	} {
		for _, check := range []bool{false, true} {
			s := serve(200)
			plan := s.writer()
			plan.Impact = c.impact
			out := executeTask(t, check, "prevent: "+c.prevent, guarded(plan))
			if (out.Err != nil) != c.refused || out.Changed == c.refused || (s.requests.Load() == 1) != (!check && !c.refused) {
				t.Errorf("prevent %s, check %t: %q after %d requests", c.prevent, check, out.Message, s.requests.Load())
			}
		}
	}
}

func TestARefusalNamesTheStepAndReturnsThePlan(t *testing.T) {
	plan := serve(200).writer()
	plan.Impact = impactOf(engine.Update, replaceDisk)
	out := executeTask(t, false, "prevent: replace", guarded(plan))
	if want := "nothing was written: may replace db/0/disk (My::Disk: size);"; !strings.Contains(out.Message, want) {
		t.Errorf("got %s", out.Message)
	}
	want, _ := value.ParseMap([]byte(
		"{action: update, resources: [{name: db/0/disk, type: 'My::Disk', action: replace, certain: false, possible: [update, replace], disrupts: false, because: size}], outputs: [], name: web}"))
	if got := out.Returned.Map("plan"); !value.Equal(got, want) {
		t.Errorf("got %s", value.JSON(got))
	}
}

func TestAStepThatIsSureToFailStopsTheWrite(t *testing.T) {
	s := serve(200)
	plan := s.writer()
	plan.Impact = impactOf(engine.Update, engine.Step{Name: "disk", Type: "Volume", Possible: engine.Update, Fails: "it cannot shrink"})
	out := executeTask(t, false, "", guarded(plan))
	if !strings.Contains(out.Message, "sure to fail, so nothing was written: disk (Volume): it cannot shrink") || s.requests.Load() != 0 {
		t.Errorf("%q after %d requests", out.Message, s.requests.Load())
	}
}

func TestThePlanIsGuardedAgainAfterAConflict(t *testing.T) {
	s, observed := serve(409), 0
	out := executeTask(t, false, "prevent: replace", &task{
		guard: new(engine.Guard),
		observe: func(context.Context, *engine.Run) (engine.Plan, error) {
			plan := engine.Plan{Impact: impactOf(engine.Update), Apply: func(ctx context.Context) error {
				return errors.Join(s.send(ctx, http.MethodPut), transport.ErrConflict)
			}}
			if observed++; observed > 1 {
				plan.Impact = impactOf(engine.Update, replaceDisk)
			}
			return plan, nil
		},
	})
	if !strings.Contains(out.Message, "prevent forbids") || s.requests.Load() != 1 {
		t.Errorf("%q after %d requests", out.Message, s.requests.Load())
	}
}

func TestTheDetailIsATableOfTheSteps(t *testing.T) {
	plan := serve(200).writer()
	plan.Impact = impactOf(engine.Update, replaceDisk, engine.Step{Name: "ip", Type: "Port", Possible: engine.Add, Because: "new"})
	want := `Plan: 1 to add, 0 to update, 1 to replace, 0 to delete.
-/+ may replace  db/0/disk  My::Disk  size
  + add          ip         Port      new
`
	if out := executeTask(t, true, "", guarded(plan)); out.Detail != want {
		t.Errorf("got\n%s", out.Detail)
	}
}
