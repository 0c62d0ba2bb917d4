package heatstack

import (
	"testing"

	"tenon/shared/openstack/heat/heattest"
)

func TestExportRefusesTheIDOfADeletedStack(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		stack := heat.Add("web", "template: {heat_template_version: rocky}")
		byID := "name: " + stack.ID
		heattest.Succeeded(t, heattest.Apply(t, &exportTask{connection: heat}, byID), false, "Stack web is exported.")

		stack.Delete()
		heattest.Finish()
		heattest.Failed(t, heattest.Apply(t, &exportTask{connection: heat}, byID), false, "there is no stack "+stack.ID)
	})
}
