package template_test

import (
	"regexp"
	"testing"

	"tenon/shared/base/files/filestest"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// Without a colon before a slash, or an escape that could spell one, every reference stays on the
// in-memory file server: none reaches this host's files or the network.
var mayLeaveTheServer = regexp.MustCompile(`:/|\\|!|\x00`)

func FuzzAStackEqualsWhatHeatStoresOfIt(f *testing.F) {
	f.Add("resources: {a: {type: b.yaml, properties: {p: {get_file: c}}}}", "parameters: {p: {hidden: true, default: x}}", "parameters: {}")
	f.Add("parameters: {p: {type: json}}\nx: |\n  text\n", "a: {get_file: c}",
		"parameter_merge_strategies: {p: merge}\nparameters: {p: [1]}\nresource_registry: {A: b.yaml, 'B*': C, resources: {r: {A: D}}}")
	f.Add("parameters: {p: {type: number}}", "", "parameter_defaults: {p: '1', q: ~}\nevent_sinks: [{type: z}]")
	f.Fuzz(func(t *testing.T, top, nested, environment string) {
		if mayLeaveTheServer.MatchString(top + " " + nested + " " + environment) {
			return
		}
		served := filestest.Server{"mem://a.yaml": version + top, "mem://b.yaml": version + nested, "mem://c": nested, "mem://e": environment}
		sources := template.Sources{Template: "mem://a.yaml", Environments: []any{"mem://e", "mem://e"}}
		in, err := template.Load(t.Context(), served.Reader(), sources)
		if err != nil {
			return
		}
		template.HideSecrets(new(mask.Secrets), in)
		if differences := template.Compare(stored(in), in).Differences(); differences != nil {
			d := differences[0]
			t.Errorf("%s differs: %s, %s", d.Part, value.JSON(d.Old), value.JSON(d.New))
		}
		if parts(template.Inputs{}, in) == "" {
			t.Error("it equals no stack at all")
		}
	})
}
