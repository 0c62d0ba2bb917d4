package heatapi

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
)

// One Heat can serve several regions. It does not record a stack's region: it looks for the resources
// in the region that each request names, and takes one that it does not find there as already deleted.

// remoteStack is the type whose resources are in a stack of their own, in a region that it may choose.
const remoteStack = "OS::Heat::Stack"

// Region is a region's name, or "" for Heat's default one.
type Region string

func (r Region) String() string {
	if r == "" {
		return "Heat's default region"
	}
	return "region " + string(r)
}

// setting says how a task names the region.
func (r Region) setting() string {
	if r == "" {
		return "that region as region_name"
	}
	return "region_name: " + string(r)
}

// in returns a client that has Heat act in a region.
func (c *Client) in(region string) *Client { return &Client{service: c.service, region: &region} }

// CheckRegion fails if one of a stack's resources is in another region than the task's. unchecked names
// the resources that it cannot place. It sends no request in a cloud that has only one region.
func (c *Client) CheckRegion(ctx context.Context, stack *Stack) (unchecked []string, _ error) {
	own, others := c.service.Regions()
	if len(others) == 0 {
		return nil, nil
	}
	resources, err := c.regionalResources(ctx, stack)
	regions := make([]*Region, len(resources))
	if err == nil {
		err = parallel.Each(ctx, resources, func(ctx context.Context, i int, r Resource) (err error) {
			regions[i], err = c.locate(ctx, r)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("checking in which region the resources of stack %s are: %w", stack.Name, err)
	}
	var found []located
	for i, r := range resources {
		if regions[i] != nil {
			found = append(found, located{r.Name, *regions[i]})
		} else {
			unchecked = append(unchecked, r.Name)
		}
	}
	return unchecked, refuseOtherRegion(stack.Name, Region(own), found)
}

// regionalResources lists the resources that are in a region, with those that a failed update hides behind their replacements.
func (c *Client) regionalResources(ctx context.Context, stack *Stack) (regional []Resource, _ error) {
	listed, err := c.Resources(ctx, stack.Ref)
	if err != nil {
		return nil, err
	}
	histories := map[Ref]*History{}
	for _, r := range listed {
		if r.NestedStackID != "" || strings.HasPrefix(r.Type, "OS::Heat::") && r.Type != remoteStack {
			continue
		}
		if r.PhysicalID != "" {
			regional = append(regional, r)
		}
		if stack.IsSettled() {
			continue
		}
		if histories[r.Stack()] == nil {
			if histories[r.Stack()], err = c.History(ctx, r.Stack()); err != nil {
				return nil, err
			}
		}
		copies, err := histories[r.Stack()].OlderCopies(ctx, r)
		if regional = append(regional, copies...); err != nil {
			return nil, err
		}
	}
	return regional, nil
}

// located is a resource whose region is known.
type located struct {
	name   string
	region Region
}

func refuseOtherRegion(stack string, own Region, found []located) error {
	i := slices.IndexFunc(found, func(l located) bool { return l.region != own })
	if i < 0 {
		return nil
	}
	away := found[i]
	if i := slices.IndexFunc(found, func(l located) bool { return l.region != away.region }); i >= 0 {
		return fmt.Errorf("resource %s of stack %s is in %s, and resource %s is in %s, so any write would leave one behind, and nothing "+
			"was written; delete the stack's resources in all but one region through their own services, and then give that region as region_name",
			away.name, stack, away.region, found[i].name, found[i].region)
	}
	return fmt.Errorf("resource %s of stack %s is in %s, where a write from this task would leave it behind, so nothing was written; give %s "+
		"to manage the stack where it is, or to delete it there before this task creates it anew; if the cloud's settings have "+
		"orchestration_region_name or a list of regions, name that region there too", away.name, stack, away.region, away.region.setting())
}

// locate returns a resource's region, or nil if it cannot tell. Heat gives empty attributes for a resource that it does
// not find, so the right region is the one in which the most attributes have values.
func (c *Client) locate(ctx context.Context, r Resource) (*Region, error) {
	own, others := c.service.Regions()
	if r.Type == remoteStack {
		return nil, nil
	} else if r.Raw == nil {
		return c.locateUnlisted(ctx, r), nil
	}
	here, err := c.liveAttributes(ctx, r)
	if err != nil || here.Text("id") == r.PhysicalID {
		return new(Region(own)), err
	}
	for _, other := range others {
		there, err := c.in(other).liveAttributes(ctx, r)
		if err != nil || filled(there) > filled(here) {
			return new(Region(other)), err
		} else if filled(there) < filled(here) {
			return new(Region(own)), nil
		}
	}
	return nil, nil
}

// locateUnlisted previews a stack that has the resource as an external one, for which Heat checks that it exists.
func (c *Client) locateUnlisted(ctx context.Context, r Resource) *Region {
	probe := Definition{Environment: value.MapOf(), Files: value.MapOf(), Template: value.MapOf(
		"heat_template_version", "2016-10-14", "resources", value.MapOf("it", value.MapOf("type", r.Type, "external_id", r.PhysicalID)),
	)}
	own, others := c.service.Regions()
	for _, region := range append([]string{own}, others...) {
		if r.PhysicalID != "" && c.in(region).PreviewCreate(ctx, "tenon-region-check", probe) == nil {
			return new(Region(region))
		}
	}
	return nil
}

func (c *Client) liveAttributes(ctx context.Context, r Resource) (*value.Map, error) {
	reply, err := c.get(ctx, r.path())
	if IsNotFound(err) { // It was replaced or deleted after it was listed.
		return nil, nil
	}
	return reply.Map("resource").Map("attributes"), err
}
