package blueprint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tenon/shared/openstack/sahara"
	"tenon/shared/option"
	"tenon/shared/reconcile"
	"tenon/shared/value"
	"tenon/shared/wire"
)

// restoreTimeout bounds the restoring of cluster templates, which goes on even after a signal.
const restoreTimeout = time.Minute

// NodeGroupTemplate is the task that manages one.
type NodeGroupTemplate struct{ template }

// Options declares a node group template's fields.
func (t *NodeGroupTemplate) Options() option.Set {
	return t.options(sahara.NodeGroupTemplate, nodeGroupTemplateFields)
}

// Observe plans for the template's state.
func (t *NodeGroupTemplate) Observe(ctx context.Context, run *reconcile.Run) (reconcile.Plan, error) {
	if err := t.find(ctx, run); err != nil {
		return reconcile.Plan{}, err
	}
	if t.state == "absent" {
		return t.planDelete(ctx, t.allUsers)
	}
	wanted := t.given.values()
	if err := t.checkRequired(wanted); err != nil {
		return reconcile.Plan{}, err
	}
	if t.stored == nil && !wanted.Has("auto_security_group") {
		wanted.Set("auto_security_group", true)
	}
	diff, err := t.compare(ctx, t.fields, t.stored, wanted)
	var plan reconcile.Plan
	switch {
	case err != nil || t.stored != nil && diff.changes == nil:
		return t.plan("is as described", ""), err
	case t.stored == nil:
		plan = t.planCreate(diff)
	default:
		plan, err = t.planUpdate(ctx, diff)
	}
	plan.Rehearse = func(ctx context.Context) error { return t.checkProcesses(ctx, diff.send) }
	return plan, err
}

func (t *NodeGroupTemplate) checkRequired(wanted *value.Map) error {
	var lacking []string
	for _, f := range t.fields {
		required := slices.Contains([]string{"plugin_name", "plugin_version", "flavor_id", "node_processes"}, f.api)
		if required && (t.stored == nil || wanted.Has(f.api)) && f.same(wanted.Get(f.api), nil) {
			lacking = append(lacking, f.name())
		}
	}
	if lacking != nil {
		return fmt.Errorf("node group template %s cannot be without %s", t.name, strings.Join(lacking, ", "))
	}
	return nil
}

// checkProcesses stands in for the dry run that Sahara lacks, for the likeliest mistakes.
func (t *NodeGroupTemplate) checkProcesses(ctx context.Context, send *value.Map) error {
	if !send.Has("node_processes") {
		return nil
	}
	after := t.stored.Clone()
	after.Update(send)
	known, err := t.client.Processes(ctx, after.Text("plugin_name"), after.Text("plugin_version"))
	for _, process := range value.Only[string](send.List("node_processes")) {
		if err == nil && !slices.Contains(known, process) {
			return option.Unknown("node process", process, known)
		}
	}
	return err
}

func (t *NodeGroupTemplate) isIn(object *value.Map) bool {
	return slices.ContainsFunc(object.Maps("node_groups"), func(group *value.Map) bool {
		return group.Get("node_group_template_id") == t.stored.Get("id")
	})
}

func (t *NodeGroupTemplate) allUsers(ctx context.Context) ([]string, error) {
	templates, err := t.users(ctx, sahara.ClusterTemplate, t.isIn)
	if err != nil {
		return nil, err
	}
	clusters, err := t.users(ctx, sahara.Cluster, t.isIn)
	return slices.Concat(namesOf(sahara.ClusterTemplate, templates), namesOf(sahara.Cluster, clusters)), err
}

func (t *NodeGroupTemplate) planUpdate(ctx context.Context, diff difference) (reconcile.Plan, error) {
	plan := t.plan("", "updated")
	if err := t.checkUpdate(diff); err != nil {
		return plan, err
	}
	templates, err := t.rewritable(ctx)
	if err != nil {
		return plan, err
	}
	if len(templates) > 0 {
		plan.Notes = []string{"The change also reaches " + strings.Join(namesOf(sahara.ClusterTemplate, templates), ", ") + "."}
	}
	restore, err := t.restorer(ctx, templates)
	plan.Changes = diff.changes
	plan.Apply = func(ctx context.Context) error {
		err := t.client.Update(ctx, t.kind, t.stored, diff.send)
		if err != nil && !errors.Is(err, wire.ErrUnsure) {
			return err
		}
		if err != nil && t.stored.Get("is_public") == true {
			err = fmt.Errorf("%w; Sahara fails so when another project's cluster template uses this public one", err)
		}
		return cmp.Or(restore(ctx), err)
	}
	return plan, err
}

// rewritable lists the cluster templates that an update rewrites, unless one of them forbids it.
func (t *NodeGroupTemplate) rewritable(ctx context.Context) ([]*value.Map, error) {
	templates, err := t.users(ctx, sahara.ClusterTemplate, t.isIn)
	if err != nil {
		return nil, err
	}
	clusters, err := t.users(ctx, sahara.Cluster, func(cluster *value.Map) bool {
		return t.isIn(cluster) || slices.ContainsFunc(templates, func(used *value.Map) bool { return isMadeFrom(cluster, used) })
	})
	if len(clusters) > 0 {
		return nil, t.refusal("changed", "it is used by %s; use a new name", strings.Join(namesOf(sahara.Cluster, clusters), ", "))
	}
	for _, user := range templates {
		if user.Get("is_protected") == true || !t.client.Owns(user) {
			return nil, t.refusal("changed", "Sahara would rewrite cluster template %s, which is protected or another project's", user.Text("name"))
		}
	}
	return templates, err
}

// restorer returns the step that gives cluster templates back what an update wipes from their
// groups: their names and overrides.
func (t *NodeGroupTemplate) restorer(ctx context.Context, templates []*value.Map) (func(context.Context) error, error) {
	atRisk := slices.DeleteFunc(slices.Clone(templates), func(user *value.Map) bool {
		return !slices.ContainsFunc(user.Maps("node_groups"), func(group *value.Map) bool {
			return group.Get("node_group_template_id") == t.stored.Get("id") &&
				(group.Text("name") != t.name || overrides(group, t.stored).Len() > 0)
		})
	})
	var sources []*value.Map
	var err error
	if len(atRisk) > 0 {
		sources, err = t.client.List(ctx, t.kind, "")
	}
	return func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTimeout)
		defer cancel()
		var problems []error
		for _, user := range atRisk {
			problems = append(problems, t.restore(ctx, user, storedGroups(user, sources)))
		}
		return errors.Join(problems...)
	}, err
}

func (t *NodeGroupTemplate) restore(ctx context.Context, user *value.Map, groups []*value.Map) (err error) {
	body := value.MapOf("node_groups", value.ListOf(groups))
	for range 3 { // It is safe to repeat, and no later run could know what to restore.
		if err = t.client.Update(ctx, sahara.ClusterTemplate, user, body); err == nil {
			return nil
		}
	}
	for _, group := range groups {
		hideSecrets(groupFields, group, &t.run.Secrets)
	}
	return fmt.Errorf("%s; Sahara may have reset its node groups, which were: %s", err.Error(), value.JSON(body.Get("node_groups")))
}

func isMadeFrom(cluster, template *value.Map) bool {
	return cluster.Get("cluster_template_id") == template.Get("id")
}
