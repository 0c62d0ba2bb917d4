package heatapi

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// One Heat can serve several regions. It does not record a stack's region: it looks for the resources
// in the region that each request names, and takes one that it does not find there as already deleted.

// InOtherRegionError says that a stack's resources are not in the task's region.
type InOtherRegionError struct {
	Stack, Resource string
	// Region is "" for Heat's default one.
	Region string
}

func (e *InOtherRegionError) Error() string {
	where, setting := "region "+e.Region, "region_name: "+e.Region
	if e.Region == "" {
		where, setting = "Heat's default region", "that region as region_name"
	}
	return fmt.Sprintf("resource %s of stack %s is in %s, where a write from this task would leave it behind, so nothing was written; "+
		"give %s to manage the stack where it is, or to delete it there before this task creates it anew", e.Resource, e.Stack, where, setting)
}

// CheckRegion fails if Heat can read more of one of a stack's resources in another region than in the
// task's. It sends no request in a cloud that has only one region.
func (c *Client) CheckRegion(ctx context.Context, ref Ref) error {
	own, others := c.service.Regions()
	if len(others) == 0 {
		return nil
	}
	here, err := c.liveResources(ctx, ref, own)
	if err != nil {
		return err
	}
	doubtful := slices.DeleteFunc(here, func(r Resource) bool { return !r.isRegional() || r.attributes().Text("id") == r.PhysicalID })
	if len(doubtful) == 0 {
		return nil
	}
	for _, region := range others {
		there, err := c.liveResources(ctx, ref, region)
		if err != nil {
			return err
		}
		for _, r := range there {
			if slices.ContainsFunc(doubtful, r.showsMoreThan) {
				return &InOtherRegionError{Stack: ref.Name, Resource: r.Name, Region: region}
			}
		}
	}
	return nil
}

// liveResources has Heat ask a region's services for the attributes of each resource.
func (c *Client) liveResources(ctx context.Context, ref Ref, region string) ([]Resource, error) {
	elsewhere := &Client{service: c.service, region: &region}
	resources, err := list(ctx, elsewhere, ref.path()+"/resources?with_detail=true&nested_depth="+allLevels, "resources", decodeResource)
	if err != nil {
		return nil, fmt.Errorf("checking in which region the resources of stack %s are: %w", ref.Name, err)
	}
	return resources, nil
}

func (r Resource) attributes() *value.Map { return r.Raw.Map("attributes") }

func (r Resource) isRegional() bool {
	return r.PhysicalID != "" && r.NestedStackID == "" && !strings.HasPrefix(r.Type, "OS::Heat::")
}

func (r Resource) showsMoreThan(other Resource) bool {
	return r.StackID == other.StackID && r.Name == other.Name && r.PhysicalID == other.PhysicalID &&
		r.knownAttributes() > other.knownAttributes()
}

func (r Resource) knownAttributes() (count int) {
	for _, v := range r.attributes().All() {
		if v != nil {
			count++
		}
	}
	return count
}
