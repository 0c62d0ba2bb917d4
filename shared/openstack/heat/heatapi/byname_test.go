package heatapi_test

import (
	"fmt"
	"strings"
	"testing"

	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/heattest"
)

const (
	aList   = `^GET /stacks\?`
	aLookup = `^GET /stacks/[^/]+/template`
)

func TestALongBatchIsListedInURLsThatAWebServerTakes(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		batch := new(heatapi.Batch)
		for i := range 40 {
			batch.Names = append(batch.Names, fmt.Sprint(strings.Repeat("a", 250), i))
			heat.Add(batch.Names[i], working)
		}
		for _, name := range batch.Names {
			if read, err := heat.Client().Read(t.Context(), name, batch); err != nil || read.Stack.Name != name {
				t.Fatalf("got %v and %v", read.Stack, err)
			}
		}
		lists := heat.Requests(aList)
		if len(lists) != 3 || len(lists[0].Line) > 8000 || heat.Requests(aLookup) != nil {
			t.Errorf("got %d lists and %d lookups", len(lists), len(heat.Requests(aLookup)))
		}
	})
}

func TestOfTwoStacksWithOneNameABatchTakesTheOneThatALookupFinds(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		first := heat.Add("web", working)
		heat.Add("web", working)
		read, err := heat.Client().Read(t.Context(), "web", &heatapi.Batch{Names: []string{"web"}})
		if err != nil || read.Stack.ID != first.ID || len(heat.Requests(aLookup)) != 1 {
			t.Errorf("got %v and %v", read.Stack, err)
		}
	})
}
