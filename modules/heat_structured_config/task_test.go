package heatstructuredconfig

import (
	"net/http"
	"strings"
	"testing"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heattest"
)

const (
	first  = "{name: app, config: {version: 1}}"
	second = "{name: app, config: {version: 2}}"
	absent = "{name: app, state: absent}"
)

func on(heat *heattest.Heat) *task { return &task{connection: heat} }

// addManaged stores a config as another run of Tenon would.
func addManaged(heat *heattest.Heat, config string) string {
	return heat.AddConfig(strings.Replace(config, "{", "{options: {tenon_format: 1}, ", 1))
}

func TestLifecycleLeavesOtherPeoplesConfigsAlone(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		foreign := heat.AddConfig(first)
		heattest.Succeeded(t, heattest.Check(t, on(heat), first), true, "Config app is set to be created.")
		heattest.Succeeded(t, heattest.Apply(t, on(heat), first), true, "Config app was created.")
		heattest.Succeeded(t, heattest.Apply(t, on(heat), first), false, "Config app is as described.")
		out := heattest.Apply(t, on(heat), second)
		heattest.Succeeded(t, out, true, "Config app was replaced.")
		valuetest.Equal(t, heattest.Changes(out), "{config: [{version: 1}, {version: 2}]}")
		valuetest.Equal(t, heat.ConfigIDs(), "["+foreign+", "+out.Returned.Text("id")+"]")
		heattest.Succeeded(t, heattest.Apply(t, on(heat), absent), true, "Config app was deleted.")
		heattest.Succeeded(t, heattest.Apply(t, on(heat), absent), false, "Config app is absent.")
		valuetest.Equal(t, heat.ConfigIDs(), "["+foreign+"]")
		heat.Wrote(t, "POST POST DELETE DELETE")
	})
}

func TestAConfigThatHeatListsBehindTheOldOneIsWrittenAgain(t *testing.T) {
	for times, writes := range map[int]string{1: "POST POST DELETE DELETE", heattest.Always: "POST POST POST POST"} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			old := addManaged(heat, first)
			const lists = `^GET /software_configs(\?|$)`
			heat.Inject(lists, 1, transporttest.Before(func() {}))
			heat.Inject(lists, times, func(w http.ResponseWriter, handle func(http.ResponseWriter)) {
				var listed []string
				for _, id := range heat.ConfigIDs() {
					listed = append(listed, "{name: app, id: "+id+"}")
				}
				heattest.Reply(200, "software_configs: ["+strings.Join(listed, ", ")+"]")(w, handle)
			})
			out := heattest.Apply(t, on(heat), second)
			heat.Wrote(t, writes)
			if times == heattest.Always {
				heattest.Failed(t, out, true, "Heat lists an earlier one as the newest")
			} else if left := heat.ConfigIDs(); len(left) != 1 || left[0] == old || left[0] != out.Returned.Text("id") {
				t.Errorf("%v are left after %+v", left, out)
			}
		})
	}
}

func TestInvalidName(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		for _, name := range []string{strings.Repeat("é", 128), "00000000-0000-4000-8000-000000000001"} {
			heattest.Failed(t, heattest.Apply(t, on(heat), first, "name: "+name), false, "option name: ")
		}
	})
}

func TestBriefChangeNamesTheFileInsteadOfItsContent(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		addManaged(heat, first)
		valuetest.Equal(t, heattest.Check(t, on(heat), first, "config: mem://config.yaml").Changes[0].Brief.New, "config.yaml")
	})
}

func TestConfigInUseIsNotDeleted(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		used := addManaged(heat, first)
		heat.UseConfig(used)
		out := heattest.Apply(t, on(heat), second)
		heattest.Succeeded(t, out, true, "Config app was replaced.")
		valuetest.Equal(t, out.Warnings, `["The older config `+used+` is not deleted, because a software deployment uses it."]`)
		heattest.Failed(t, heattest.Apply(t, on(heat), absent), false, "a software deployment uses it")
		heat.Wrote(t, "POST")
	})
}

func TestSupersededConfigsAreRemoved(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		addManaged(heat, second)
		addManaged(heat, first)
		kept := addManaged(heat, second)
		addManaged(heat, second)
		heattest.Succeeded(t, heattest.Apply(t, on(heat), second), true, "Config app was rid of superseded copies.")
		valuetest.Equal(t, heat.ConfigIDs(), "["+kept+"]")
	})
}

func TestRunsAtTheSameTime(t *testing.T) {
	heattest.Run(t, "equal content keeps the older config", func(t *testing.T, heat *heattest.Heat) {
		var theirs string
		heat.Inject("^POST", 1, transporttest.Before(func() { theirs = addManaged(heat, first) }))
		valuetest.Equal(t, heattest.Apply(t, on(heat), first).Returned.Get("id"), theirs)
		valuetest.Equal(t, heat.ConfigIDs(), "["+theirs+"]")
	})
	heattest.Run(t, "newer content is left alone", func(t *testing.T, heat *heattest.Heat) {
		heat.Inject("^POST", 1, transporttest.After(func() { addManaged(heat, second) }))
		heattest.Succeeded(t, heattest.Apply(t, on(heat), first), true, "Config app was created.")
		heat.Wrote(t, "POST")
	})
}
