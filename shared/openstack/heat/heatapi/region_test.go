package heatapi_test

import (
	"context"
	"fmt"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heatapi"
)

// regionalHeat has a stack of networks, oldest first. The task's region is Own.
type regionalHeat struct {
	heatapi.Service
	others []string
	// regions has each network's region, or "gone".
	regions  []string
	requests atomic.Int32
}

func (h *regionalHeat) Regions() (own string, others []string) { return "Own", h.others }

func (h *regionalHeat) Do(_ context.Context, r transport.Request) (transport.Reply, error) {
	h.requests.Add(1)
	var listed, outputs []string
	shown := "{name: null}"
	for i, region := range h.regions {
		name, found := fmt.Sprint("n", i), "''"
		if region == r.Header.Get("X-Region-Name") {
			found = name
		}
		if path.Base(r.URL) == name {
			shown = "{id: " + found + "}"
		}
		listed = append(listed, fmt.Sprintf("{resource_name: %s, physical_resource_id: %[1]s, resource_type: OS::Neutron::Net}", name))
		outputs = append(outputs, found)
	}
	body := fmt.Sprintf("{resources: [%s], resource: {attributes: %s}, stack: {stack_status: CREATE_COMPLETE, outputs: [{output_value: [%s]}]}}",
		strings.Join(listed, ", "), shown, strings.Join(outputs, ", "))
	return transport.Reply{Status: 200, Body: value.JSON(valuetest.Map(body))}, nil
}

var (
	otherRegions = []string{"Other", ""}
	regionalRef  = heatapi.Ref{Name: "web", ID: "1"}
	settledStack = &heatapi.Stack{Ref: regionalRef, Status: "CREATE_COMPLETE"}
)

func TestCheckRegion(t *testing.T) {
	for regions, c := range map[string]struct {
		requests int32
		want     string
	}{
		"Own Own Own Own":   {5, ""},
		"gone":              {4, ""},
		"Other":             {3, "resource n0 of stack web is in region Other, where a write"},
		"gone Other gone":   {9, "give region_name: Other"},
		"":                  {4, "is in Heat's default region"},
		"Other Other Other": {7, "give region_name: Other"},
		"Own Other Own":     {5, "resource n1 of stack web is in region Other, and resource n0 is in region Own"},
		"Other Other Own":   {6, "resource n0 of stack web is in region Other, and resource n2 is in region Own"},
	} {
		heat := &regionalHeat{others: otherRegions, regions: strings.Split(regions, " ")}
		_, err := heatapi.New(heat).CheckRegion(t.Context(), settledStack)
		wantError(t, err, c.want)
		if got := heat.requests.Load(); got != c.requests {
			t.Errorf("%q took %d requests", regions, got)
		}
	}
}

func TestOneRegionCostsNoRequest(t *testing.T) {
	heat := &regionalHeat{regions: []string{"gone"}}
	if _, err := heatapi.New(heat).CheckRegion(t.Context(), settledStack); err != nil || heat.requests.Load() != 0 {
		t.Errorf("%d requests, %v", heat.requests.Load(), err)
	}
}

func TestOutputsAreReadWhereTheResourcesAre(t *testing.T) {
	for region, want := range map[string]string{"Own": "[[n0], false]", "Other": "[[n0], true]", "gone": "[[''], false]"} {
		stack, err := heatapi.New(&regionalHeat{others: otherRegions, regions: []string{region}}).Show(t.Context(), regionalRef, true)
		wantError(t, err, "")
		valuetest.Equal(t, []any{stack.Outputs[0].Value, stack.RegionWarning() != ""}, want)
	}
}
