package softwareconfig_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/heattest"
	"tenon/shared/openstack/heat/softwareconfig"
)

func load(t *testing.T, args ...string) (*heatapi.Config, error) {
	t.Helper()
	var definition softwareconfig.Definition
	env := heattest.Env()
	if err := definition.Options().Bind(valuetest.Map(args...), env.Secrets); err != nil {
		t.Fatal(err)
	}
	return definition.Load(t.Context(), env.Files)
}

func TestLoadGivesTheFormThatHeatStores(t *testing.T) {
	config, err := load(t, `{config: "mem://config.yaml", options: {a: b},
		inputs: [port, {name: n, type: Number, default: "3", description: d, replace_on_change: true}],
		outputs: [log, {name: failed, error_output: true}]}`)
	if err != nil {
		t.Fatal(err)
	}
	valuetest.Equal(t, softwareconfig.Fields(config), `{group: "Heat::Ungrouped", config: {port: {get_input: port}}, options: {a: b},
		inputs: [{name: port, type: String}, {name: n, type: Number, default: 3, description: d, replace_on_change: true}],
		outputs: [{name: log, type: String, error_output: false}, {name: failed, type: String, error_output: true}]}`)
}

func TestLoadRefusesBadInput(t *testing.T) {
	for args, want := range map[string]string{
		"config: [a]":              "expected a mapping or a file",
		"config: mem://empty.yaml": "it is empty",
		"config: mem://none.yaml":  "none.yaml",
		"inputs: [a, a]":           "option inputs: a is declared twice",
		"outputs: [a, a]":          "option outputs: a is declared twice",

		"inputs: [{name: a, default: 1.5}]":                         "does not suit the type String",
		"inputs: [{name: a, type: Number, default: x}]":             "does not suit the type Number",
		"inputs: [{name: a, type: Boolean, default: x}]":            "does not suit the type Boolean",
		"inputs: [{name: a, type: Json, default: 1}]":               "does not suit the type Json",
		"inputs: [{name: a, type: CommaDelimitedList, default: 1}]": "does not suit the type CommaDelimitedList",
	} {
		if _, err := load(t, "config: {}", args); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", args, err, want)
		}
	}
}

func TestDefaultOf(t *testing.T) {
	for input, want := range map[string]string{
		"{type: String}": `""`, "{type: Number}": "0", "{type: Boolean}": "false", "{type: Json}": "{}", "{type: CommaDelimitedList}": "[]",

		"{type: String, default: 8}":                 `"8"`,
		"{type: Number, default: ''}":                `""`,
		"{type: Boolean, default: 'on'}":             "true",
		"{type: Json, default: [1, 2]}":              `"[1, 2]"`,
		"{type: Json, default: {a: 1}}":              "{a: 1}",
		"{type: CommaDelimitedList, default: 'a,b'}": "[a, b]",
	} {
		valuetest.Equal(t, softwareconfig.DefaultOf(valuetest.Map(input)), want)
	}
}

func TestCreatedConfigReadsBackEqual(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		config, _ := load(t, "{config: {a: 1}, inputs: [x], options: {o: 1}}")
		id, err := softwareconfig.Create(transport.AllowWrites(t.Context(), new(transport.Ledger)), heat.Client(), "app", *config)
		if err != nil {
			t.Fatal(err)
		}
		valuetest.Equal(t, heat.Requests("^POST")[0].Body.Get("options"), "{o: 1, tenon_format: 1}")
		found, err := softwareconfig.Find(t.Context(), heat.Client(), id)
		if found == nil || !found.Managed || !value.Equal(softwareconfig.Fields(&found.Config), softwareconfig.Fields(config)) {
			t.Errorf("%+v, %v", found, err)
		}
	})
}

func TestFindByName(t *testing.T) {
	const (
		foreign = "{name: app}"
		managed = "{name: app, options: {tenon_format: 1}}"
		derived = "{name: app, options: {tenon_format: 1}, inputs: [{name: a, value: 1}]}"
	)
	for name, c := range map[string]struct {
		configs []string
		// want is the index of the config to find, or -1.
		want    int
		failure string
	}{
		"none":                  {[]string{"{name: other}"}, -1, ""},
		"the only one":          {[]string{foreign, derived}, 0, ""},
		"the newest of Tenon's": {[]string{managed, managed, foreign, derived}, 1, ""},
		"ambiguous":             {[]string{foreign, foreign}, -1, "several configs are called app"},
		"a later format":        {[]string{"{name: app, options: {tenon_format: 2}}"}, -1, "made by a later Tenon"},
	} {
		heattest.Run(t, name, func(t *testing.T, heat *heattest.Heat) {
			for _, config := range c.configs {
				heat.AddConfig(config)
			}
			found, err := softwareconfig.Find(t.Context(), heat.Client(), "app")
			if (err == nil) != (c.failure == "") || !strings.Contains(fmt.Sprint(err), c.failure) {
				t.Errorf("got the error %v, want %q", err, c.failure)
			}
			if (found == nil) != (c.want < 0) || found != nil && found.ID != heat.ConfigIDs()[c.want] {
				t.Errorf("found %+v", found)
			}
		})
	}
}

func TestListSkipsAConfigThatIsDeletedMeanwhile(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		kept := heat.AddConfig("name: app")
		heat.Inject(heat.AddConfig("name: app"), 1, heattest.Refuse(404, "NotFound", "gone"))
		if configs, err := softwareconfig.ListByName(t.Context(), heat.Client(), "app"); err != nil || len(configs) != 1 || configs[0].ID != kept {
			t.Errorf("%v, %v", configs, err)
		}
	})
}
