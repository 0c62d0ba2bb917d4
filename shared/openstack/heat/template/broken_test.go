package template_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"tenon/shared/base/files/filestest"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

func TestABrokenFilePassesOnlyIfNothingCanUseIt(t *testing.T) {
	const (
		spare   = "My::Spare: bad.yaml"
		none    = "{type: OS::Heat::None}"
		used    = "starts on line 2)"
		unused  = ""
		unknown = "is not written out)"
	)
	group := func(member string) string {
		return "{type: OS::Heat::ResourceGroup, properties: {count: 0, resource_def: " + member + "}}"
	}
	chain := func(links string) string {
		return "{type: OS::Heat::ResourceChain, properties: {resources: " + links + "}}"
	}
	for _, c := range []struct{ registry, resource, want string }{
		{spare, none, unused},
		{spare, group(none), unused},
		{spare, chain("[OS::Heat::None]"), unused},
		{spare, "{type: OS::Heat::None, properties: {text: {get_file: bad.yaml}}}", unused},
		{spare + ", My::Other: uses.yaml", none, unused},
		{spare + ", My::Other: OS::Heat::None", "{type: My::Other}", unused},
		{"My::Spare: names.yaml", none, unused},
		{"resources: {a: {My::Spare: bad.yaml}}", none, unused},

		{spare, "{type: My::Spare, condition: false}", used},
		{spare, "{type: uses.yaml}", used},
		{spare, group(group("{type: My::Spare}")), used},
		{spare, chain("[OS::Heat::None, My::Spare]"), used},
		{spare, "{type: OS::Heat::AutoScalingGroup, properties: {resource: {type: My::Spare}}}", used},
		{spare + ", My::Alias: My::Spare", "{type: My::Alias}", used},
		{spare + ", Your::*: My::*", "{type: Your::Spare}", used},
		{spare + ", OS::Heat::N*: My::Spare", none, used},
		{spare + ", My::Group: OS::Heat::ResourceGroup", "{type: My::Group, properties: {resource_def: {type: My::Spare}}}", used},
		{"My::Spare: names.yaml", "{type: My::Spare}", used},
		{"resources: {a: {My::Spare: bad.yaml}}", "{type: My::Spare}", used},
		{"OS::Heat::ScaledResource: bad.yaml", "{type: OS::Heat::InstanceGroup}", used},
		{"OS::Heat::SoftwareDeployment: bad.yaml", "{type: OS::Heat::SoftwareDeploymentGroup}", used},
		{"", "{metadata: {get_file: bad.yaml}, type: bad.yaml}", used},

		{spare, group("{type: {get_param: p}}"), unknown},
		{spare, group("{get_param: p}"), unknown},
		{spare, chain("{get_param: p}"), unknown},
		{spare, chain("[{get_param: p}]"), unknown},
		{spare, "{type: AWS::CloudFormation::Stack}", "has a template of its own)"},
		{spare, "{type: Cloud::Database}", "a template of the cloud's own)"},
		{spare + ", My::*: My::My::*", "{type: My::Other}", "more than 100 ways)"},
	} {
		server := filestest.Server{
			"mem://top.yaml":   version + "resources: {a: " + c.resource + "}",
			"mem://env.yaml":   "resource_registry: {" + c.registry + "}",
			"mem://bad.yaml":   version + "resources: [a\nb: 1",
			"mem://uses.yaml":  version + "resources: {b: {type: My::Spare}}",
			"mem://names.yaml": version + "resources: {b: {type: bad.yaml}}",
		}
		sources := template.Sources{Template: "mem://top.yaml", Environments: []any{"mem://env.yaml"}}
		_, err := template.Load(t.Context(), server.Reader(), sources)
		if fault, isFault := errors.AsType[*value.SyntaxError](err); !isFault || fault.Line != 3 {
			t.Errorf("%v, as a part of a stack: got %v", c, err)
		}

		var warnings []string
		warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
		sources.Whole = &template.WholeStack{HeatsTypes: schema.Names, Warn: warn}
		_, err = template.Load(t.Context(), server.Reader(), sources)
		if c.want == unused && (err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "bad.yaml: line 3")) ||
			c.want != unused && (err == nil || !strings.HasSuffix(err.Error(), c.want) || warnings != nil) {
			t.Errorf("%v: got %v, and the warnings %q", c, err, warnings)
		}
	}
}

func TestABrokenTemplateIsBlamedForTheFilesThatItCannotName(t *testing.T) {
	_, err := template.Load(t.Context(), new(filestest.Server).Reader(), template.Sources{
		TemplateContent: version + "resources: {a: {type: a.yaml}}",
		Files:           valuetest.Map(`{a.yaml: "get_file: b.txt: c", b.txt: text}`),
	})
	if err == nil || !strings.Contains(err.Error(), "a.yaml: line 1") {
		t.Errorf("got %v", err)
	}
}
