package plan_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// shapes holds resource definitions, in which %[1]d is the resource's number and %[2]d is the next one's.
var shapes = map[string]string{
	"plain":          "{type: Plain, properties: {v: {get_param: p}}}",
	"chain":          "{type: Plain, properties: {v: {get_param: p}, next: {get_resource: r%[2]d}}}",
	"nested":         "{type: Type%[1]d, properties: {v: {get_param: p}}}",
	"large value":    "{type: Plain, properties: {v: {get_param: p}, own: {get_param: [table, Type%[1]d]}}}",
	"group's reader": "{type: Plain, properties: {v: {get_param: p}, all: {get_attr: [group, refs]}}}",
	"generated":      "{type: Generated, properties: {v: {get_param: p}}}",
}

// update returns a function that plans an update of size resources, in a stack with as many files, types and members.
func update(tb testing.TB, shape string, size int) func() {
	child := parse(tb, "{parameters: {v: {}}, resources: {inner: {type: Plain, properties: {v: {get_param: v}}}}}")
	resources := parse(tb, fmt.Sprintf("group: {type: OS::Heat::ResourceGroup, properties: {count: %d, resource_def: {type: Type0}}}", size))
	registry, files := value.MapOf(), map[string]template.File{}
	for i := range size {
		resource := strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(shapes[shape])
		resources.Set(fmt.Sprint("r", i), parse(tb, resource))
		registry.Set(fmt.Sprint("Type", i), fmt.Sprint(i, ".yaml"))
		files[fmt.Sprint(i, ".yaml")] = template.File{Template: child}
	}
	inputs := func(p string) template.Inputs {
		top := value.MapOf("parameters", parse(tb, "{p: {}, table: {type: json}}"), "resources", resources)
		environment := value.MapOf(template.Registry, registry, template.Parameters, value.MapOf("p", p, "table", string(value.JSON(registry))))
		return template.Inputs{Top: template.File{Template: top}, Environment: environment, Files: files}
	}
	stored, wanted := inputs("old"), inputs("new")
	facts := plan.Facts{Resources: map[string]plan.Resource{}, Schema: func(string) map[string]heatapi.Property { return nil }}
	for _, step := range plan.Steps(template.Inputs{}, stored, plan.Facts{}) {
		facts.Resources[step.Name] = plan.Resource{Status: "CREATE_COMPLETE"}
		if step.Type == "Generated" {
			facts.Resources[step.Name+"/0"] = facts.Resources[step.Name]
		}
	}
	return func() {
		if steps := plan.Steps(stored, wanted, facts); len(steps) < size {
			tb.Fatalf("%s: only %d steps for %d resources", shape, len(steps), size)
		}
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemoryGrowsWithTheStack(t *testing.T) {
	for shape := range shapes {
		if small, large := allocated(update(t, shape, 20)), allocated(update(t, shape, 200)); large > 15*small {
			t.Errorf("%s: ten times the resources take %d times the bytes", shape, large/small)
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	for shape := range shapes {
		for _, size := range []int{1000, 10000} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				for work := update(b, shape, size); b.Loop(); {
					work()
				}
			})
		}
	}
}
