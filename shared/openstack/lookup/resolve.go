package lookup

import (
	"context"
	"fmt"
	"net/url"

	"tenon/shared/openstack/cloudapi"
)

// filtered holds, under Heat's names for them, the kinds whose service can list the objects of one name.
var filtered = map[string]cloudapi.Collection{
	"image":          cloudapi.Images,
	"network":        cloudapi.Networks,
	"subnet":         cloudapi.Subnets,
	"subnetpool":     cloudapi.SubnetPools,
	"port":           cloudapi.Ports,
	"router":         cloudapi.Routers,
	"security_group": cloudapi.SecurityGroups,
}

// Resolve returns the id that Heat finds for a name. It fails unless exactly one object has that name.
func (d *Directory) Resolve(ctx context.Context, noun, name string) (string, error) {
	if noun == Flavor.Noun {
		return d.ID(ctx, Flavor, name)
	}
	collection, isKnown := filtered[noun]
	if !isKnown {
		return "", fmt.Errorf("looking up a %s by name is not supported", noun)
	}
	kind := &Kind{Collection: collection}
	listed, err := kind.list(ctx, d.session, url.Values{"name": {name}})
	if err != nil {
		return "", fmt.Errorf("looking up %ss: %w", noun, err)
	}
	matches := d.matching(kind, listed, name)
	if len(matches) != 1 {
		return "", fmt.Errorf("looking up %ss: %d of them are called %q", noun, len(matches), name)
	}
	return matches[0].ID, nil
}
