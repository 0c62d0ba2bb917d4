package lint

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tenon/shared/base/finding"
)

// shapes holds resource definitions, in which @ is the resource's number and + is the next one's.
var shapes = map[string]string{
	"servers":    "{type: OS::Nova::Server, properties: {image: {get_param: p@}, flavor: f, networks: [{network: n}]}}",
	"chain":      "{type: OS::Heat::Value, properties: {value: [{get_param: p@}, {get_attr: [r+, value]}]}}",
	"nested":     "{type: child.yaml, properties: {v: {get_param: p@}}}",
	"condition":  "{type: OS::Heat::Value, condition: c@, properties: {value: {get_param: p@}}}",
	"deprecated": "{type: OS::Heat::SoftwareDeployments, properties: {servers: {a: {get_param: p@}}}}",
	"mistakes":   "{type: OS::Heat::Value, properties: {valeu: {get_param: q@}}}",
}

func stackOfSize(shape string, size int) string {
	var parameters, conditions, resources strings.Builder
	for i := range size {
		numbered := strings.NewReplacer("@", fmt.Sprint(i), "+", fmt.Sprint(i+1))
		parameters.WriteString(numbered.Replace("  p@: {type: string, default: d}\n"))
		conditions.WriteString(numbered.Replace("  c@: {equals: [{get_param: p@}, d]}\n"))
		resources.WriteString(numbered.Replace("  r@: " + shapes[shape] + "\n"))
	}
	return fmt.Sprintf(`== top.yaml
heat_template_version: wallaby
parameters:
%sconditions:
%sresources:
%s  r%d: {type: OS::Heat::Value, properties: {value: 1}}
== child.yaml
heat_template_version: wallaby
parameters: {v: {type: string}}
resources: {inner: {type: OS::Heat::Value, properties: {value: {get_param: v}}}}
`, &parameters, &conditions, &resources, size)
}

func TestMemoryGrowsWithTheTemplate(t *testing.T) {
	allocated := func(text string) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		findingsIn(t, text)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for shape := range shapes {
		if small, large := allocated(stackOfSize(shape, 250)), allocated(stackOfSize(shape, 2500)); large > 15*small {
			t.Errorf("%s: ten times the resources take %d times the bytes", shape, large/small)
		}
	}
}

func BenchmarkLint(b *testing.B) {
	for shape := range shapes {
		for _, size := range []int{1000, 10000} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				for text := stackOfSize(shape, size); b.Loop(); {
					if slices.ContainsFunc(findingsIn(b, text), func(f finding.Finding) bool { return f.Rule == pastLimit }) {
						b.Fatal("it passed the limit")
					}
				}
			})
		}
	}
}
