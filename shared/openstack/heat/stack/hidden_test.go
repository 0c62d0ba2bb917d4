package stack_test

import (
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heattest"
)

const (
	hidden      = `template: {heat_template_version: 2018-08-31, parameters: {password: {type: string, hidden: true}}}`
	oldPassword = "parameters: {password: old-secret}"
	newPassword = "parameters: {password: new-secret}"
)

func TestHiddenParameterIsComparedByItsDigest(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		heattest.Apply(t, web(heat), hidden, oldPassword)
		valuetest.Equal(t, heat.Requests(create)[0].Body.Map("files").Keys(), `["tenon:hidden-parameters"]`)
		heattest.Succeeded(t, heattest.Apply(t, web(heat), hidden, oldPassword), false, "Stack web is deployed.")
		out := heattest.Check(t, web(heat), hidden, newPassword)
		heattest.Succeeded(t, out, true, "Stack web is set to be updated. It differed in its parameters.")
		heattest.Hides(t, out, "-secret")
		heattest.Succeeded(t, heattest.Apply(t, web(heat), hidden, newPassword, "ignore_hidden: true"), false, "Stack web is deployed.")

		// This update sets a value without a digest, so the old digest must not vouch for the old value.
		heattest.Apply(t, web(heat), newPassword, "{ignore_hidden: true, partial: true, force: true}")
		heattest.Succeeded(t, heattest.Check(t, web(heat), hidden, oldPassword), true, "Stack web is set to be updated. It differed in its parameters. "+
			"Heat masks the hidden parameters password and the stack had no digest to compare them with; one update stores it.")
	})
}
