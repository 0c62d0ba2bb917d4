package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/files/filestest"
	"tenon/shared/base/finding"
	"tenon/shared/openstack/heat/template"
)

var (
	fileHeader = regexp.MustCompile(`(?m)^== (\S+)\n`)
	// expectation is a comment such as `# error unknown-type: did you mean`. A line may have several.
	expectation = regexp.MustCompile(`# (error|warning) ([a-z-]+)(?:: ([^#]*[^# ]))?`)
)

// stackOf splits a text into files at its `== name` lines. The first is the top template.
func stackOf(text string) (filestest.Server, template.Sources) {
	server, names, texts := filestest.Server{}, fileHeader.FindAllStringSubmatch(text, -1), fileHeader.Split(text, -1)[1:]
	sources := template.Sources{Template: "mem://" + names[0][1]}
	for i, name := range names {
		server[files.Location("mem://"+name[1])] = texts[i]
		if strings.HasPrefix(name[1], "env") {
			sources.Environments = append(sources.Environments, "mem://"+name[1])
		}
	}
	return server, sources
}

func findingsIn(tb testing.TB, text string) []finding.Finding {
	server, sources := stackOf(text)
	findings, err := Files(tb.Context(), server.Reader(), sources, new(Catalog))
	if err != nil {
		tb.Fatal(err)
	}
	return findings
}

func cases(tb testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	texts := map[string]string{}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		texts[filepath.Base(path)] = string(text)
	}
	if len(texts) == 0 {
		tb.Fatal("no cases")
	}
	return texts
}

func TestEachFindingIsOnTheLineThatExpectsIt(t *testing.T) {
	met := map[string]bool{}
	for name, text := range cases(t) {
		findings := findingsIn(t, text)
		server, _ := stackOf(text)
		for file, content := range server {
			for i, line := range strings.Split(content, "\n") {
				for _, wanted := range expectation.FindAllStringSubmatch(line, -1) {
					at := slices.IndexFunc(findings, func(f finding.Finding) bool {
						return f.File == string(file) && f.Line == i+1 && string(f.Severity) == wanted[1] && f.Rule.ID == wanted[2] && strings.Contains(f.Text(), wanted[3])
					})
					if met[wanted[2]] = true; at < 0 {
						t.Errorf("%s: %s:%d: nothing matches %s", name, file, i+1, line)
					} else {
						findings = slices.Delete(findings, at, at+1)
					}
				}
			}
		}
		for _, f := range findings {
			t.Errorf("%s: unexpected %s", name, f)
		}
	}
	for _, rule := range Rules {
		if !met[rule.ID] && rule != pastLimit {
			t.Errorf("no case has the rule %s", rule.ID)
		}
	}
}

func TestNoMessageQuotesAValue(t *testing.T) {
	for name, text := range cases(t) {
		if report := fmt.Sprint(findingsIn(t, text)); strings.Contains(report, "hunter2") {
			t.Errorf("%s: %s", name, report)
		}
	}
}

func TestLocate(t *testing.T) {
	server, sources := stackOf(`== top.yaml
heat_template_version: wallaby
parameters: {image: {type: string},
  size: {type: number}}
resources:
  web.1: {type: web.yaml}
  web:
    type: OS::Heat::RandomString
    properties: {lengt: 1}
== web.yaml
heat_template_version: wallaby
resources:
  server:
    type: OS::Nova::Server
    properties:
      flavor: huge
      image: cirros
      networks:
        - network: private
        - network: gone
== env.yaml
parameters:
  image: gone
`)
	inputs, err := template.Load(t.Context(), server.Reader(), sources)
	if err != nil {
		t.Fatal(err)
	}
	for refusal, want := range map[string]string{
		"Property error: : resources.web.properties: : Unknown Property lengt":                    `mem://top.yaml:8:18: unknown property "lengt"; did you mean "length"?`,
		"resources.web.1<web.yaml>.resources.server.properties.flavor: no such flavor":            "mem://web.yaml:6:7",
		"resources.web.1<web.yaml>: Property error: resources.server.properties.networks[1].x: a": "mem://web.yaml:10:11",
		"Resource CREATE failed: Quota: resources.web.1.resources.server: exceeded":               "mem://web.yaml:3:3",
		"resources.web.1: Stack CREATE cancelled":                                                 "mem://top.yaml:5:3",
		"Parameter 'image' is invalid: no such image":                                             "mem://env.yaml:2:3",
		"The Parameter (size) was not provided.":                                                  "mem://top.yaml:3:3",
		"Maximum resources. Ask for more":                                                         "",
	} {
		if got := Locate(inputs, refusal); got != want {
			t.Errorf("%s: got %q", refusal, got)
		}
	}
}
