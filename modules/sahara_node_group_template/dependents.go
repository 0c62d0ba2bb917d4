package saharanodegrouptemplate

import (
	"context"
	"slices"

	"tenon/shared/openstack/sahara/saharaapi"
)

// dependents lists the cluster templates that use the node group template.
func (p planner) dependents(ctx context.Context) (saharaapi.Templates, error) {
	templates, err := p.Client.Templates(ctx, saharaapi.ClusterTemplate, "")
	return slices.DeleteFunc(templates, func(t *saharaapi.Template) bool { return !t.NodeGroups.Use(p.Current.ID) }), err
}

// usedBy names the cluster templates and the clusters that keep the template from being deleted.
func (p planner) usedBy(ctx context.Context) ([]string, error) {
	dependents, err := p.dependents(ctx)
	if err != nil {
		return nil, err
	}
	clusters, err := p.Clusters(ctx, func(c *saharaapi.Cluster) bool { return c.NodeGroups.Use(p.Current.ID) })
	return slices.Concat(namesOf(dependents), clusters), err
}

// checkDependents refuses an update that would reach a cluster, or a cluster template that Tenon
// could not restore afterwards.
func (p planner) checkDependents(ctx context.Context, dependents saharaapi.Templates) error {
	clusters, listErr := p.Clusters(ctx, func(c *saharaapi.Cluster) bool {
		return c.NodeGroups.Use(p.Current.ID) || dependents.ByID(c.TemplateID) != nil
	})
	if err := p.CheckNoClusters(clusters); err != nil {
		return err
	}
	for _, dependent := range dependents {
		if dependent.Protected || !p.Client.Owns(dependent) {
			return p.Refuse("changed", "Sahara would rewrite %s, which is protected or another project's", dependent)
		}
	}
	return listErr
}

func namesOf(templates saharaapi.Templates) []string {
	names := make([]string, len(templates))
	for i, template := range templates {
		names[i] = template.String()
	}
	return names
}
