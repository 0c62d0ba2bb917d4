package template_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// expectPlaces takes paths with spaces between their steps. It expects "KEY VALUE" for each, or
// "near KEY VALUE" if the path itself is not found, or "" for no place at all.
func expectPlaces(t *testing.T, placeOf func(...string) (value.Place, bool), wanted map[string]string) {
	t.Helper()
	for path, want := range wanted {
		place, found := placeOf(strings.Fields(path)...)
		got := strings.TrimSpace(strings.ReplaceAll(fmt.Sprint(place.Key, " ", place.Value), "mem://", ""))
		if !found && got != "" {
			got = "near " + got
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestPlacesNameFilesAsTheUserDoes(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	if err := os.CopyFS(".", fstest.MapFS{
		"stacks/top.yaml": {Data: []byte(version + "r: [{type: ../lib/a.yaml}, {type: " + folder + "/far.yaml}]")},
		"lib/a.yaml":      {Data: []byte(`{"heat_template_version": "rocky",` + "\n" + ` "r": {"type": "b.yaml"}}`)},
		"lib/b.yaml":      {Data: []byte(version)},
		"lib/c.yaml":      {Data: []byte(version)},
		"far.yaml":        {Data: []byte(version)},
		"envs/prod.yaml":  {Data: []byte("resource_registry:\n  base_url: ../lib\n  C: c.yaml")},
	}); err != nil {
		t.Fatal(err)
	}
	in, err := template.Load(t.Context(), new(files.Reader), template.Sources{Template: "stacks/top.yaml", Environments: []any{"envs/prod.yaml"}})
	if err != nil {
		t.Fatal(err)
	}
	expectPlaces(t, in.Top.Place, map[string]string{"r 1 type": "stacks/top.yaml:2:29 stacks/top.yaml:2:35"})
	expectPlaces(t, in.Files["../lib/a.yaml"].Place, map[string]string{"r type": "lib/a.yaml:2:8 lib/a.yaml:2:16"})
	expectPlaces(t, in.EnvironmentPlace, map[string]string{"resource_registry C": "envs/prod.yaml:3:3 envs/prod.yaml:3:6"})
	for name, want := range map[string]string{"../lib/b.yaml": "lib/b.yaml", "c.yaml": "lib/c.yaml", "far.yaml": folder + "/far.yaml"} {
		if place, _ := in.Files[name].Place(); place.Value.File != want {
			t.Errorf("%s is called %q, want %s", name, place.Value.File, want)
		}
	}
}

func TestOnlyTextThatTheUserWroteHasPlaces(t *testing.T) {
	served := filestest.Server{"mem://env.yaml": "parameters: {a: 1, b: 1, c: 1, d: 1}"}
	sources := template.Sources{
		TemplateContent: version + "a: 1",
		Environments:    []any{"mem://env.yaml", value.MapOf(template.Parameters, value.MapOf("b", "2"))},
		Parameters:      value.MapOf("c", "3", "d", nil),
	}
	in, err := template.Load(t.Context(), served.Reader(), sources)
	if err != nil {
		t.Fatal(err)
	}
	expectPlaces(t, in.Top.Place, map[string]string{"a": "(inline):2:1 (inline):2:4"})
	expectPlaces(t, in.EnvironmentPlace, map[string]string{
		"parameters":   "env.yaml:1:1 env.yaml:1:13",
		"parameters a": "env.yaml:1:14 env.yaml:1:17",
		"parameters b": "",
		"parameters c": "",
		"parameters d": "env.yaml:1:32 env.yaml:1:35",
	})
	expectPlaces(t, stored(in).Top.Place, map[string]string{"a": ""})
	expectPlaces(t, stored(in).EnvironmentPlace, map[string]string{"parameters a": ""})

	if in, err = template.Load(t.Context(), served.Reader(), template.Sources{Template: in.Top.Template}); err != nil {
		t.Fatal(err)
	}
	expectPlaces(t, in.Top.Place, map[string]string{"a": ""})
}

func TestAMergedValueIsPlacedInTheEnvironmentThatGivesIt(t *testing.T) {
	in := loadFromMemory(t, tree{
		"top.yaml": version + "parameters: {joined: {type: json}, text: {type: comma_delimited_list}}",
		"env1": `parameters:
  deep: {a: 1, b: 1}
  kept: {a: 1}
  replaced: [x, y]
  joined: {l: [x, [y]]}
  text: a,b`,
		"env2": `parameters:
  deep: {b: 2}
  kept:
  replaced: [x]
  joined: {l: [x, z]}
  text: [1]
parameter_merge_strategies: {joined: deep_merge, text: merge}`,
	})
	expectPlaces(t, in.EnvironmentPlace, map[string]string{
		"parameters deep":         "env2:2:3 env2:2:9",
		"parameters deep a":       "env1:2:10 env1:2:13",
		"parameters deep b":       "env2:2:10 env2:2:13",
		"parameters deep c":       "near env2:2:3 env2:2:9",
		"parameters kept":         "env1:3:3 env1:3:9",
		"parameters replaced 0":   "env2:4:14 env2:4:14",
		"parameters replaced 1":   "near env2:4:3 env2:4:13",
		"parameters joined l 0":   "env1:5:16 env1:5:16",
		"parameters joined l 1 0": "env1:5:20 env1:5:20",
		"parameters joined l 2":   "env2:5:16 env2:5:16",
		"parameters joined l 3":   "env2:5:19 env2:5:19",
		"parameters text 1":       "near env1:6:3 env1:6:9",
		"parameters text 2":       "env2:6:10 env2:6:10",
	})
}

func TestPlacesSurviveAPartialUpdateAndAComparison(t *testing.T) {
	old := stored(loadFromMemory(t, tree{
		"top.yaml": version + "parameters: {a: {}, b: {}}",
		"env1":     "parameters: {a: 1, b: 1}\nresource_registry: {Old: a.yaml}\nevent_sinks: [{type: one}, {type: two}]",
		"a.yaml":   version,
	}))
	patch, result := template.Overlay(old, loadFromMemory(t, tree{
		"top.yaml": version + "parameters: {a: {}, b: {}}\nr: {type: a.yaml}\ns: |\n  text\n",
		"env2":     "parameters: {b: 2}\nevent_sinks: [{type: three}]",
		"a.yaml":   version + "new: 1",
	}), nil)
	wanted := template.Compare(old, result).Wanted
	for _, in := range []template.Inputs{patch, result, wanted} {
		expectPlaces(t, in.Top.Place, map[string]string{"r type": "top.yaml:3:5 top.yaml:3:11"})
		expectPlaces(t, in.Files["2/a.yaml"].Place, map[string]string{"new": "a.yaml:2:1 a.yaml:2:6"})
		expectPlaces(t, in.EnvironmentPlace, map[string]string{"parameters b": "env2:1:14 env2:1:17"})
	}
	expectPlaces(t, wanted.EnvironmentPlace, map[string]string{
		"parameters a":       "near env2:1:1 env2:1:13",
		"event_sinks 0":      "near env2:2:1 env2:2:14",
		"event_sinks 2 type": "env2:2:16 env2:2:22",
	})
}
