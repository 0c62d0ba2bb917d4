package evidence

import (
	"context"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/schema"
)

// ReadType returns a type with the cloud's own schema, or nil if the cloud does not offer it. For an alias, it is
// the type that the alias means.
func ReadType(ctx context.Context, client *heatapi.Client, name string) (*schema.Type, error) {
	cloudSchema, err := client.Schema(ctx, name)
	properties := cloudSchema.Map("properties")
	if properties == nil {
		return nil, err
	}
	kind := schema.Shipped(name)
	if kind == nil {
		kind, err = meaningOfAlias(ctx, client, name, properties)
	}
	// Heat keeps an empty type in place of one that it has retired, and this cloud may still have the real one.
	if kind == nil || len(kind.Properties) == 0 && properties.Len() > 0 {
		kind = schema.Unshipped(name)
	}
	kind.Adopt(cloudSchema)
	return kind, err
}

// meaningOfAlias finds the shipped type that the cloud's registry maps a name to, or nil. Heat shows only the schemas.
func meaningOfAlias(ctx context.Context, client *heatapi.Client, name string, properties *value.Map) (*schema.Type, error) {
	for _, candidate := range schema.Resembling(properties) {
		if isSame, err := client.MapsType(ctx, name, candidate); isSame || err != nil {
			return schema.Shipped(candidate), err
		}
	}
	return nil, nil
}
