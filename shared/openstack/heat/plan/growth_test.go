package plan_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/template"
)

// shapes holds resource definitions, in which %[1]d is the resource's number and %[2]d is the next one's.
var shapes = map[string]string{
	"plain":          "{type: OS::Heat::Value, properties: {value: {get_param: p}}}",
	"chain":          "{type: OS::Heat::Value, properties: {value: [{get_param: p}, {get_resource: r%[2]d}]}}",
	"nested":         "{type: Type%[1]d, properties: {v: {get_param: p}}}",
	"large value":    "{type: OS::Heat::Value, properties: {value: [{get_param: p}, {get_param: [table, Type%[1]d]}]}}",
	"group's reader": "{type: OS::Heat::Value, properties: {value: [{get_param: p}, {get_attr: [group, refs]}]}}",
	"unknown type":   "{type: Other, properties: {v: {get_param: p}}}",
}

// update returns a function that plans an update of size resources, in a stack with as many files, types and members.
func update(tb testing.TB, shape string, size int) func() {
	child := hot("{parameters: {v: {type: string, default: d}}, resources: {inner: {type: OS::Heat::Value, properties: {value: {get_param: v}}}}}")
	resources := valuetest.Map(fmt.Sprintf("group: {type: OS::Heat::ResourceGroup, properties: {count: %d, resource_def: {type: Type0}}}", size))
	registry, files := value.MapOf(), map[string]template.File{}
	for i := range size {
		resource := strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(shapes[shape])
		resources.Set(fmt.Sprint("r", i), valuetest.Map(resource))
		registry.Set(fmt.Sprint("Type", i), fmt.Sprint(i, ".yaml"))
		files[fmt.Sprint(i, ".yaml")] = template.File{Template: child}
	}
	inputs := func(p string) template.Inputs {
		top := value.MapOf("heat_template_version", "wallaby", "parameters", valuetest.Map("{p: {type: string}, table: {type: json}}"), "resources", resources)
		environment := value.MapOf(template.Registry, registry, template.Parameters, value.MapOf("p", p, "table", string(value.JSON(registry))))
		return template.Inputs{Top: template.File{Template: top}, Environment: environment, Files: files}
	}
	request, _ := updateOf(inputs("old"), inputs("new"))
	return func() {
		if steps := request.Steps(); len(steps) < size {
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
