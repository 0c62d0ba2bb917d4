package heatstackinfo

import (
	"slices"
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/front/salt"
	"tenon/shared/openstack/heat/heattest"
)

func TestLegacyFunctionsKeepTheirOldResults(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heat.Add("web", "template: {parameters: {p: {default: a}}, heat_template_version: rocky}")
		heat.Add("aws", "template: {AWSTemplateFormatVersion: '2010-09-09'}")
		for _, c := range []struct{ function, args, path, want string }{
			{"list_stack", "{}", "[@keys,web.status,web.links.@keys]", "[[aws, web], CREATE_COMPLETE, [self]]"},
			{"show_stack", "name: web", "[result,web.parameters]", "[true, {p: a}]"},
			{"show_stack", "name: db", "[result,comment]", "[false, No stack db]"},
			{"show_stack", "{}", "[result,comment]", "[false, Parameter name missing or None]"},
			{"template_stack", "name: db", "[result,comment]", "[false, No stack with db]"},
			{"template_stack", "name: web", "template", `"heat_template_version: rocky\nparameters:\n  p:\n    default: a\n"`},
			{"template_stack", "name: aws", "[template,checksum]", `["{\n  \"AWSTemplateFormatVersion\": \"2010-09-09\"\n}\n", 3dca9a059ba9b58598b4695ec7760f81]`},
		} {
			function := saltFunctions[slices.IndexFunc(saltFunctions, func(f salt.Function) bool { return f.Name == "heat."+c.function })]
			task := function.New().(*legacyTask)
			task.connection = heat
			valuetest.Equal(t, valuetest.At(heattest.Apply(t, task, c.args).Returned.Get("result"), c.path), c.want)
		}
	})
}
