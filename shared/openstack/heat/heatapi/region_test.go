package heatapi_test

import (
	"context"
	"fmt"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heatapi"
)

// regionalHeat has a stack with one network, whose attributes depend on the region that is asked.
type regionalHeat struct {
	heatapi.Service
	others     []string
	attributes map[string]string
	asked      []string
}

func (h *regionalHeat) Regions() (own string, others []string) { return "Own", h.others }

func (h *regionalHeat) Do(_ context.Context, r transport.Request) (transport.Reply, error) {
	region := r.Header.Get("X-Region-Name")
	h.asked = append(h.asked, region)
	const listing = "resources: [{resource_name: net, resource_type: OS::Neutron::Net, physical_resource_id: n1, attributes: {%s}}]"
	return transport.Reply{Status: 200, Body: value.JSON(valuetest.Map(fmt.Sprintf(listing, h.attributes[region])))}, nil
}

func TestCheckRegion(t *testing.T) {
	others := []string{"Other", ""}
	for name, c := range map[string]struct {
		heat        regionalHeat
		asked, want string
	}{
		"one region":     {regionalHeat{}, "[]", ""},
		"in the own":     {regionalHeat{others: others, attributes: map[string]string{"Own": "id: n1"}}, "[Own]", ""},
		"deleted":        {regionalHeat{others: others}, "[Own, Other, '']", ""},
		"in another":     {regionalHeat{others: others, attributes: map[string]string{"Own": "id: null", "Other": "id: n1"}}, "[Own, Other]", "give region_name: Other"},
		"in the default": {regionalHeat{others: others, attributes: map[string]string{"": "id: n1"}}, "[Own, Other, '']", "is in Heat's default region"},
	} {
		t.Run(name, func(t *testing.T) {
			wantError(t, heatapi.New(&c.heat).CheckRegion(t.Context(), heatapi.Ref{Name: "web", ID: "1"}), c.want)
			valuetest.Equal(t, c.heat.asked, c.asked)
		})
	}
}
