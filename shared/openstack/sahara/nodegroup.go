package sahara

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/option"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara/saharaapi"
)

// restoreTimeout bounds the restoring of cluster templates, which goes on even after a signal.
const restoreTimeout = time.Minute

// NodeGroupTemplate is the task that manages one.
type NodeGroupTemplate struct{ template }

// Options declares a node group template's fields.
func (t *NodeGroupTemplate) Options() option.Set {
	return t.options(saharaapi.NodeGroupTemplate, nodeGroupTemplateFields)
}

// Observe plans for the template's state.
func (t *NodeGroupTemplate) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	if err := t.find(ctx, run); err != nil {
		return engine.Plan{}, err
	}
	if t.state == "absent" {
		return t.planDelete(ctx, t.allUsers)
	}
	wanted := t.given.values()
	if err := t.checkRequired(wanted); err != nil {
		return engine.Plan{}, err
	}
	if t.stored == nil && !wanted.Has("auto_security_group") {
		wanted.Set("auto_security_group", true)
	}
	diff, err := t.compare(ctx, t.fields, t.stored, wanted)
	var plan engine.Plan
	switch {
	case err != nil:
		return plan, err
	case t.stored == nil:
		plan = t.planCreate(diff)
	case diff.changes == nil:
		return t.planRestore(ctx)
	default:
		plan, err = t.planUpdate(ctx, diff)
	}
	plan.DryRun = func(ctx context.Context) error { return t.checkProcesses(ctx, diff.send) }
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
	templates, err := t.users(ctx, saharaapi.ClusterTemplate, t.isIn)
	if err != nil {
		return nil, err
	}
	clusters, err := t.users(ctx, saharaapi.Cluster, t.isIn)
	return slices.Concat(namesOf(saharaapi.ClusterTemplate, templates), namesOf(saharaapi.Cluster, clusters)), err
}

func (t *NodeGroupTemplate) planUpdate(ctx context.Context, diff difference) (engine.Plan, error) {
	plan := t.plan("", "updated")
	if err := t.checkUpdate(diff); err != nil {
		return plan, err
	}
	templates, err := t.rewritable(ctx)
	if err != nil {
		return plan, err
	}
	if len(templates) > 0 {
		plan.Notes = []string{"The change also reaches " + strings.Join(namesOf(saharaapi.ClusterTemplate, templates), ", ") + "."}
	}
	users, err := t.wholes(ctx, templates)
	atRisk := slices.DeleteFunc(users, func(user whole) bool { return !t.wouldReset(user.template) })
	plan.Changes = diff.changes
	plan.Apply = func(ctx context.Context) error { return t.update(ctx, diff.send, atRisk) }
	return plan, err
}

func (t *NodeGroupTemplate) update(ctx context.Context, fields *value.Map, atRisk []whole) error {
	for _, user := range atRisk {
		if err := t.note(ctx, user); err != nil {
			return err
		}
	}
	err := t.client.Update(ctx, t.kind, t.stored, fields)
	// Such an update may yet land, and reset the groups after they were restored.
	unsure := errors.Is(err, transport.ErrUnconfirmed)
	if unsure && t.stored.Get("is_public") == true {
		err = fmt.Errorf("%w; Sahara fails so when another project's cluster template uses this public one", err)
	}
	restoring := t.restoreAll(ctx, atRisk, unsure)
	return cmp.Or(err, restoring)
}

// planRestore finishes an update that was interrupted, if there was one.
func (t *NodeGroupTemplate) planRestore(ctx context.Context) (engine.Plan, error) {
	plan := t.plan("is as described", "updated")
	templates, err := t.users(ctx, saharaapi.ClusterTemplate, func(user *value.Map) bool {
		return t.isIn(user) && hasNote(user) && t.client.Owns(user)
	})
	if len(templates) == 0 {
		return plan, err
	}
	unfinished, err := t.wholes(ctx, templates)
	names := namesOf(saharaapi.ClusterTemplate, templates)
	plan.Notes = []string{"An interrupted update had yet to restore the groups of " + strings.Join(names, ", ") + "."}
	plan.Changes = []engine.Change{{Field: "restored", New: names}}
	plan.Apply = func(ctx context.Context) error { return t.restoreAll(ctx, unfinished, false) }
	return plan, err
}

// rewritable lists the cluster templates that an update rewrites, unless one of them forbids it.
func (t *NodeGroupTemplate) rewritable(ctx context.Context) ([]*value.Map, error) {
	templates, err := t.users(ctx, saharaapi.ClusterTemplate, t.isIn)
	if err != nil {
		return nil, err
	}
	clusters, err := t.users(ctx, saharaapi.Cluster, func(cluster *value.Map) bool {
		return t.isIn(cluster) || slices.ContainsFunc(templates, func(used *value.Map) bool { return isMadeFrom(cluster, used) })
	})
	if len(clusters) > 0 {
		return nil, t.refusal("changed", "it is used by %s; use a new name", strings.Join(namesOf(saharaapi.Cluster, clusters), ", "))
	}
	for _, user := range templates {
		if user.Get("is_protected") == true || !t.client.Owns(user) {
			return nil, t.refusal("changed", "Sahara would rewrite cluster template %s, which is protected or another project's", user.Text("name"))
		}
	}
	return templates, err
}

// wouldReset tells whether an update costs a cluster template a group's name or overrides, or has already.
func (t *NodeGroupTemplate) wouldReset(user *value.Map) bool {
	return hasNote(user) || slices.ContainsFunc(user.Maps("node_groups"), func(group *value.Map) bool {
		return group.Get("node_group_template_id") == t.stored.Get("id") &&
			(group.Text("name") != t.name || overrides(group, t.stored).Len() > 0)
	})
}

func (t *NodeGroupTemplate) wholes(ctx context.Context, templates []*value.Map) ([]whole, error) {
	if len(templates) == 0 {
		return nil, nil
	}
	sources, err := t.client.List(ctx, t.kind, "")
	if err != nil {
		return nil, err
	}
	// After another run's update, the groups that were read may be ones that it has yet to restore.
	if !value.Equal(byID(sources, t.stored.Get("id")), t.stored) {
		return nil, fmt.Errorf("%s %s: %w", t.kind, t.name, transport.ErrConflict)
	}
	wholes := make([]whole, len(templates))
	for i, template := range templates {
		if wholes[i], err = t.wholeOf(template, sources); err != nil {
			return nil, err
		}
	}
	return wholes, nil
}

func (t *NodeGroupTemplate) restoreAll(ctx context.Context, users []whole, keepNotes bool) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTimeout)
	defer cancel()
	var problems []error
	for _, user := range users {
		problems = append(problems, t.restore(ctx, user, keepNotes))
	}
	return errors.Join(problems...)
}

func isMadeFrom(cluster, template *value.Map) bool {
	return cluster.Get("cluster_template_id") == template.Get("id")
}
