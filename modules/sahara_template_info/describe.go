package saharatemplateinfo

import (
	"context"

	"tenon/shared/base/value"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// describer turns templates into the options of the tasks that would create them.
type describer struct {
	client    *saharaapi.Client
	directory sahara.Directory
	// sources is all the node group templates that the project can see.
	sources saharaapi.Templates
}

func (d describer) nodeGroupTemplate(ctx context.Context, template *saharaapi.Template) (*value.Map, error) {
	return d.template(ctx, template, sahara.NodeGroupTemplateFields)
}

func (d describer) clusterTemplate(ctx context.Context, template *saharaapi.Template) (*value.Map, error) {
	options, err := d.template(ctx, template, sahara.ClusterTemplateFields)
	if err != nil {
		return nil, err
	}
	groups := make([]any, len(template.NodeGroups))
	for i, group := range sahara.GroupRequests(template, d.sources) {
		if groups[i], err = d.group(ctx, group); err != nil {
			return nil, err
		}
	}
	options.Set("node_groups", groups)
	return options, nil
}

// template leaves out empty fields. It keeps false, because some options default to true.
func (d describer) template(ctx context.Context, template *saharaapi.Template, fields []sahara.Field) (*value.Map, error) {
	options := value.MapOf("name", template.Name)
	include := func(f sahara.Field) bool { return f.IsBool() || !f.IsEmpty(template.Raw.Get(f.Key)) }
	return options, d.addFields(ctx, options, fields, template.Raw, include)
}

// group keeps every override, because an empty one clears the template's value.
func (d describer) group(ctx context.Context, group saharaapi.NodeGroup) (*value.Map, error) {
	options := value.MapOf("name", group.Name, "count", value.Int(group.Count))
	options.SetIf(group.TemplateID != "", "node_group_template", sahara.NameOrID(d.client, d.sources, group.TemplateID))
	include := func(f sahara.Field) bool { return group.Raw.Has(f.Key) }
	return options, d.addFields(ctx, options, sahara.GroupFields, group.Raw, include)
}

// addFields copies the included fields from values to options, as users write them.
func (d describer) addFields(ctx context.Context, options *value.Map, fields []sahara.Field, values *value.Map, include func(sahara.Field) bool) error {
	for _, f := range fields {
		if !include(f) {
			continue
		}
		v, err := f.Display(ctx, d.directory, values.Get(f.Key))
		if err != nil {
			return err
		}
		options.Set(f.Option(), v)
	}
	return nil
}
