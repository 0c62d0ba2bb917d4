package saharanodegrouptemplate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

func (p planner) planUpdate(ctx context.Context, diff sahara.Diff) (engine.Plan, error) {
	if err := p.CheckUpdate(diff); err != nil {
		return engine.Plan{}, err
	}
	dependents, err := p.dependents(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	if err := p.checkDependents(ctx, dependents); err != nil {
		return engine.Plan{}, err
	}
	backups, err := p.backups(ctx, dependents)
	if err != nil {
		return engine.Plan{}, err
	}
	backups = slices.DeleteFunc(backups, func(b sahara.Backup) bool { return !p.needsBackup(b.Template) })
	sahara.RepeatVolumeSize(diff.Request, p.Current)
	plan := engine.Plan{
		Subject: p.Subject(), Verb: "updated", Changes: diff.Changes,
		Apply: func(ctx context.Context) error { return p.update(ctx, diff.Request, backups) },
	}
	if len(dependents) > 0 {
		plan.Notes = []string{"The change also reaches " + strings.Join(namesOf(dependents), ", ") + "."}
	}
	return plan, nil
}

// needsBackup tells whether a cluster template would lose a group's name or overrides in the update,
// or has lost them in an earlier one.
func (p planner) needsBackup(dependent *saharaapi.Template) bool {
	return sahara.HasNote(dependent) || slices.ContainsFunc(dependent.NodeGroups, func(group saharaapi.NodeGroup) bool {
		return group.TemplateID == p.Current.ID && (group.Name != p.Name || sahara.Overrides(group, p.Current).Len() > 0)
	})
}

// update stores the backups, updates the template, and restores the groups that Sahara then resets.
func (p planner) update(ctx context.Context, fields *value.Map, backups []sahara.Backup) error {
	for _, backup := range backups {
		if err := p.writeNote(ctx, backup); err != nil {
			return err
		}
	}
	err := p.Client.Update(ctx, p.Current.Ref, fields)
	unconfirmed := errors.Is(err, transport.ErrUnconfirmed)
	if unconfirmed && p.Current.Public {
		err = fmt.Errorf("%w; Sahara gives this error when another project's cluster template uses this public one", err)
	}
	// An unconfirmed update may still land and reset the restored groups, so the notes must stay.
	return cmp.Or(err, p.restore(ctx, backups, unconfirmed))
}
