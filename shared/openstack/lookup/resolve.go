package lookup

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/base/value"
	"tenon/shared/openstack/auth"
)

// filtered holds, under Heat's names for them, the kinds whose service can list the objects of one name.
var filtered = map[string]Kind{
	"image":          {service: glance, key: "images"},
	"network":        {service: neutron, key: "networks"},
	"subnet":         {service: neutron, key: "subnets"},
	"subnetpool":     {service: neutron, key: "subnetpools"},
	"port":           {service: neutron, key: "ports"},
	"router":         {service: neutron, key: "routers"},
	"security_group": {service: neutron, key: "security_groups"},
}

// Resolve returns the id that Heat finds for a name. It fails unless exactly one object has that name.
func (d *Directory) Resolve(ctx context.Context, noun, name string) (string, error) {
	if noun == Flavor.noun {
		return d.ID(ctx, Flavor, name)
	}
	kind, isKnown := filtered[noun]
	if !isKnown {
		return "", fmt.Errorf("no %s can be looked up", noun)
	}
	kind.pager = pagerOf(kind.key, url.Values{"name": {name}})
	listed, err := kind.list(ctx, d.session)
	if matches := d.matching(&kind, listed, name); err == nil && len(matches) == 1 {
		return matches[0].ID, nil
	} else if err == nil {
		err = fmt.Errorf("%d of them are called %q", len(matches), name)
	}
	return "", fmt.Errorf("looking up %ss: %w", noun, err)
}

// SecurityGroupRules lists a group's rules. They are mappings, to be compared with those of a template.
func (d *Directory) SecurityGroupRules(ctx context.Context, id string) ([]*value.Map, error) {
	const key = "security_group_rules"
	service, err := neutron(ctx, d.session)
	if err != nil {
		return nil, err
	}
	listed, err := auth.List[json.RawMessage](ctx, service, pagerOf(key, url.Values{"security_group_id": {id}}), key)
	rules := make([]*value.Map, len(listed))
	for i := 0; i < len(listed) && err == nil; i++ {
		rules[i], err = value.ParseMap(listed[i])
	}
	return rules, err
}

func pagerOf(key string, query url.Values) func(*gophercloud.ServiceClient) pagination.Pager {
	return func(c *gophercloud.ServiceClient) pagination.Pager {
		return pagination.NewPager(c, c.ServiceURL(strings.ReplaceAll(key, "_", "-"))+"?"+query.Encode(), nil)
	}
}
