package template_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

// roundTrip returns a function that loads size files and compares them with a stored stack. The files
// all have the same name, and each has a hidden parameter that the environment sets. The stored stack
// has as many other types and parameters.
func roundTrip(tb testing.TB, size int) func() {
	served := filestest.Server{}
	registry, defaults, others := value.MapOf(), value.MapOf(), value.MapOf()
	for i := range size {
		location := files.Location(fmt.Sprintf("mem://%d/main.yaml", i))
		served[location] = fmt.Sprintf("{heat_template_version: rocky, parameters: {p%d: {type: string, hidden: true}}}", i)
		registry.Set(fmt.Sprint("Type", i), string(location))
		defaults.Set(fmt.Sprint("p", i), fmt.Sprint("password", i))
		others.Set(fmt.Sprint("Other", i), "OS::Heat::None")
	}
	others.Set("Other*", "OS::Heat::None")
	environment := value.MapOf(template.Registry, registry, template.ParameterDefaults, defaults)
	sources := template.Sources{TemplateContent: "heat_template_version: rocky", Environments: []any{environment}}
	return func() {
		wanted, err := template.Load(tb.Context(), served.Reader(), sources)
		if err != nil || len(wanted.Files) != size {
			tb.Fatalf("loaded %d files of %d: %v", len(wanted.Files), size, err)
		}
		had := value.MapOf(template.Registry, others, template.Parameters, others, template.ParameterDefaults, defaults)
		stored := template.Stored(wanted.Top.Template, had, wanted.FileTexts())
		template.Overlay(stored, wanted, nil)
		var secrets mask.Secrets
		template.HideSecrets(&secrets, stored, wanted)
		comparison := template.Compare(stored, wanted)
		for _, difference := range comparison.Differences() {
			secrets.Value([]any{difference.Old, difference.New})
		}
		if found := comparison.Secrets(wanted.Environment); len(found) != size {
			tb.Fatalf("found %d secrets of %d", len(found), size)
		}
	}
}

func TestMemoryGrowsWithTheFiles(t *testing.T) {
	allocated := func(work func()) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(roundTrip(t, 50)), allocated(roundTrip(t, 500)); large > 13*small {
		t.Errorf("ten times the files take %d times the bytes", large/small)
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	for _, size := range []int{500, 5000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for work := roundTrip(b, size); b.Loop(); {
				work()
			}
		})
	}
}

// BenchmarkUnchangedStack measures what a task does with the inputs of a stack that needs no change.
func BenchmarkUnchangedStack(b *testing.B) {
	const resource = "  r%d:\n    type: %s\n    properties:\n      name: {get_param: name}\n      networks:\n        - port: 80\n"
	given := tree{"env1.yaml": "parameters: {name: a}", "env2.yaml": "parameter_defaults: {name: b}"}
	add := func(name string, size int, typeOf func(int) string) {
		var text strings.Builder
		for i := range size {
			fmt.Fprintf(&text, resource, i, typeOf(i))
		}
		given[name] = version + "parameters: {name: {type: string}}\nresources:\n" + text.String()
	}
	nested := func(i int) string { return fmt.Sprint(i, ".yaml") }
	add("top.yaml", 20, nested)
	for i := range 20 {
		add(nested(i), 10, func(int) string { return "OS::Heat::None" })
	}
	deployed := loadFromMemory(b, given)
	texts := deployed.FileTexts()
	b.ReportAllocs()
	for b.Loop() {
		if differing := parts(template.Stored(deployed.Top.Template, deployed.Environment, texts), loadFromMemory(b, given)); differing != "" {
			b.Fatalf("differs in %s", differing)
		}
	}
}
