package template_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/template"
)

const version = "heat_template_version: rocky\n"

type tree = map[string]string

// load reads top.yaml and any env1.yaml and env2.yaml from a new folder.
func load(t *testing.T, given tree) (template.Inputs, error) {
	t.Helper()
	folder := t.TempDir()
	var sources template.Sources
	for _, name := range slices.Sorted(maps.Keys(given)) {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(given[name], "HERE", folder)), 0o600); err != nil {
			t.Fatal(err)
		}
		if name == "top.yaml" {
			sources.Template = path
		} else if strings.HasPrefix(filepath.Base(name), "env") {
			sources.Environments = append(sources.Environments, path)
		}
	}
	return template.Load(t.Context(), new(files.Reader), sources)
}

func mustLoad(t *testing.T, files tree) template.Inputs {
	t.Helper()
	in, err := load(t, files)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// loadFromMemory is mustLoad without the disk, for a tree that has only relative references.
func loadFromMemory(t testing.TB, given tree) template.Inputs {
	t.Helper()
	served, sources := filestest.Server{}, template.Sources{Template: "mem://top.yaml"}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		served[files.Location("mem://"+name)] = given[name]
		if strings.HasPrefix(name, "env") {
			sources.Environments = append(sources.Environments, "mem://"+name)
		}
	}
	in, err := template.Load(t.Context(), served.Reader(), sources)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func stored(in template.Inputs) template.Inputs {
	return template.Stored(in.Top.Template, in.Environment, in.FileTexts())
}

func parts(old, wanted template.Inputs) string {
	var names []string
	for _, difference := range template.Compare(old, wanted).Differences() {
		names = append(names, difference.Part)
	}
	return strings.Join(names, " ")
}

func TestNamesHoldNoLocalFolderAndDoNotCollide(t *testing.T) {
	in := mustLoad(t, tree{
		"top.yaml":      version + "a: [{get_file: HERE/far/x.sh}, {get_file: x.sh}, {get_file: 'file://HERE/x.sh'}]",
		"far/x.sh":      "far",
		"x.sh":          "near",
		"sub/env1.yaml": "resource_registry: {base_url: HERE/far, A::B: a.yaml, resources: {r: {hooks: pre-create}}}",
		"far/a.yaml":    version,
	})
	got := string(value.JSON([]any{in.Top.Template.Get("a"), in.FileTexts(), in.Environment.Get(template.Registry)}))
	want := `[[{"get_file": "x.sh"}, {"get_file": "2/x.sh"}, {"get_file": "2/x.sh"}], ` +
		`{"2/x.sh": "near", "a.yaml": "{\"heat_template_version\": \"rocky\"}", "x.sh": "far"}, ` +
		`{"A::B": "a.yaml", "resources": {"r": {"hooks": "pre-create"}}}]`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, files := range map[string]tree{
		"includes itself":                  {"top.yaml": version + "r: {type: a.yaml}", "a.yaml": version + "r: {type: top.yaml}"},
		"top.yaml at r.get_file":           {"top.yaml": version + "r: {get_file: gone.sh}"},
		"a.yaml: no format version":        {"top.yaml": version + "r: {type: a.yaml}", "a.yaml": "resources: {}"},
		"a.yaml: line 2":                   {"top.yaml": version + "r: {type: a.yaml}", "a.yaml": "a: 1\nb: c: d"},
		`did you mean "parameters"`:        {"top.yaml": version, "env1.yaml": "parameter: {}"},
		"parameters must be a mapping":     {"top.yaml": version, "env1.yaml": "parameters: [a]"},
		"larger than the limit of 16 MiB":  {"top.yaml": version + "r: {get_file: /dev/zero}"},
		"ftp:// is not supported; use a p": {"top.yaml": version + "r: {get_file: 'ftp://example.invalid/a'}"},
	} {
		if _, err := load(t, files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEnvironmentsMerge(t *testing.T) {
	in := mustLoad(t, tree{
		"top.yaml":  version + "parameters: {deep: {type: json}, whole: {type: json}, list: {type: comma_delimited_list}}",
		"env1.yaml": "parameters: {deep: {a: {b: 1}}, whole: {a: 1}, list: 'a,b'}\nparameter_defaults: {x: 1}",
		"env2.yaml": "parameters: {deep: {a: {c: 2}}, whole: {b: 2}, list: [c]}\nparameter_defaults:\nresource_registry:\n" +
			"parameter_merge_strategies: {whole: overwrite, list: merge}",
	})
	want := `{"parameters": {"deep": {"a": {"b": 1, "c": 2}}, "whole": {"b": 2}, "list": ["a", "b", "c"]}, "parameter_defaults": {"x": 1}}`
	if got := string(value.JSON(in.Environment)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestParametersCompareByTheirType(t *testing.T) {
	for _, c := range []struct {
		kind, a, b string
		same       bool
	}{
		{"number", "5", "'005'", true},
		{"number", "5", "5.0", false},
		{"string", "5", "'5'", true},
		{"string", "'5'", "'05'", false},
		{"string", "true", "'true'", false},
		{"boolean", "'ON'", "1", true},
		{"json", "{a: 1, b: 2}", `'{"b":2, "a":1}'`, true},
		{"comma_delimited_list", "[a, 1]", "'a,1'", true},
		{"comma_delimited_list", "['a,b']", "'a,b'", false},
	} {
		with := func(v string) template.Inputs {
			return mustLoad(t, tree{"top.yaml": version + "parameters: {p: {type: " + c.kind + "}}", "env1.yaml": "parameters: {p: " + v + "}"})
		}
		if got := parts(stored(with(c.a)), with(c.b)); (got == "") != c.same {
			t.Errorf("%+v: differs in %q", c, got)
		}
	}
}

// Two random trees are the same stack exactly when they are equal with every reference expanded.
func TestReferencesCompareByContent(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var grow func(files tree, name string, depth int) string
	grow = func(files tree, name string, depth int) string {
		text, expanded := version+"r:\n", ""
		for range 2 {
			key, child := "get_file", fmt.Sprintf("f%d.txt", random.IntN(3))
			if depth > 0 {
				key, child = "type", fmt.Sprintf("t%d-%d.yaml", depth, random.Int())
				expanded += "(" + grow(files, child, depth-1) + ")"
			} else {
				files[child] = cmp.Or(files[child], fmt.Sprint(random.IntN(2)))
				expanded += files[child]
			}
			text += fmt.Sprintf("- {%s: %s}\n", key, child)
		}
		files[name] = text
		return expanded
	}
	const trials = 300
	equalPairs := 0
	for i := range trials {
		a, b := tree{}, tree{}
		same := grow(a, "top.yaml", i%2) == grow(b, "top.yaml", i%2)
		if same {
			equalPairs++
		}
		if got := parts(stored(loadFromMemory(t, a)), loadFromMemory(t, b)); (got == "") != same {
			t.Fatalf("%v and %v differ in %q", a, b, got)
		}
	}
	if equalPairs < 20 || trials-equalPairs < 20 {
		t.Errorf("%d of %d pairs are equal; the test needs at least 20 of each kind", equalPairs, trials)
	}
}

func TestFinalNewlineThatTheClientStripsIsNoChange(t *testing.T) {
	wanted := mustLoad(t, tree{"top.yaml": version + "a: |\n  one\nb: |\n  two\n"})
	for text, want := range map[string]string{`{a: "one\n", b: two}`: "", `{a: one, b: "two\n"}`: "template"} {
		if got := parts(stored(mustLoad(t, tree{"top.yaml": version + "<<: " + text})), wanted); got != want {
			t.Errorf("%s differs in %q", text, got)
		}
	}
}

func TestSecretsInTemplatesAreMaskedByPosition(t *testing.T) {
	with := func(secret string) template.Inputs {
		return mustLoad(t, tree{
			"top.yaml": version + "resources: {r: {type: a.yaml, properties: {pw: {k: [" + secret + "]}}}}",
			"a.yaml":   version + "parameters: {pw: {type: json, hidden: true, default: [" + secret + "]}}",
		})
	}
	differences := template.Compare(stored(with("QQ")), with("ZZ")).Differences()
	for _, d := range differences {
		if text := string(value.JSON([]any{d.Old, d.New})); strings.ContainsAny(text, "QZ") || !strings.Contains(text, "(changed)") {
			t.Errorf("got %s", text)
		}
	}
	if len(differences) != 2 {
		t.Errorf("got %d differences", len(differences))
	}
}

func TestPartialUpdateKeepsAFileOfTheSameName(t *testing.T) {
	old := stored(mustLoad(t, tree{"top.yaml": version + "r: {type: a.yaml}", "a.yaml": version + "mine: 1"}))
	patch, result := template.Overlay(old, mustLoad(t, tree{"env1.yaml": "resource_registry: {A::B: a.yaml}", "a.yaml": version}), nil)
	if _, overwrites := patch.Files["a.yaml"]; overwrites || !result.Files["a.yaml"].Template.Has("mine") {
		t.Errorf("sends %s", value.JSON(patch.FileTexts()))
	}
}

func TestTypesThatHeatCopiesIntoTheRegistryAreNoChange(t *testing.T) {
	with := func(registry string) template.Inputs {
		return mustLoad(t, tree{"top.yaml": version, "env1.yaml": "resource_registry: {" + registry + "}"})
	}
	for _, c := range []struct{ stored, wanted, differs string }{
		{"'A::*': N::N, A::B: N::N", "'A::*': N::N", ""},
		{"'A::*': N::N, A::B: N::N", "'A::*': N::N, A::B: N::N", ""},
		{"resources: {r: {A::B: N::N}}, A::B: N::N", "resources: {r: {A::B: N::N}}", ""},
		{"'A::*': N::N, A::B: N::N", "", template.Registry},
		{"'A::*': N::N, A::B: M::M", "'A::*': N::N", template.Registry},
		{"'A::*': N::N, C::B: N::N", "'A::*': N::N", template.Registry},
		{"'A::*': N::N, 'A::B*': N::N", "'A::*': N::N", template.Registry},
	} {
		if got := parts(stored(with(c.stored)), with(c.wanted)); got != c.differs {
			t.Errorf("{%s} and {%s} differ in %q, want %q", c.stored, c.wanted, got, c.differs)
		}
	}
}
