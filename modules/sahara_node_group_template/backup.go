package saharanodegrouptemplate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// restoreTimeout limits the restoring of cluster templates, which goes on even after a signal.
const restoreTimeout = time.Minute

// backups makes a backup of each cluster template, in memory.
func (p planner) backups(ctx context.Context, dependents saharaapi.Templates) ([]sahara.Backup, error) {
	if len(dependents) == 0 {
		return nil, nil
	}
	sources, err := p.Client.Templates(ctx, saharaapi.NodeGroupTemplate, "")
	if err != nil {
		return nil, err
	}
	// If another run has just updated the template, the groups that were read may be reset ones.
	if latest := sources.ByID(p.Current.ID); latest == nil || !value.Equal(latest.Raw, p.Current.Raw) {
		return nil, fmt.Errorf("%s: %w", p.Current, transport.ErrConflict)
	}
	backups := make([]sahara.Backup, len(dependents))
	for i, dependent := range dependents {
		if backups[i], err = sahara.NewBackup(dependent, sources, p.Secrets); err != nil {
			return nil, err
		}
	}
	return backups, nil
}

// writeNote stores a backup in its cluster template's description.
func (p planner) writeNote(ctx context.Context, backup sahara.Backup) error {
	description := backup.DescriptionWithNote()
	// In an error that quotes the request, the note's secrets are escaped twice and would not be recognized.
	p.Secrets.Add(description)
	return p.Client.Update(ctx, backup.Template.Ref, value.MapOf(sahara.Description.Key, description))
}

// restore writes the groups back to each cluster template. Unless keepNotes is set, the same request
// removes the note.
func (p planner) restore(ctx context.Context, backups []sahara.Backup, keepNotes bool) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTimeout)
	defer cancel()
	var errs []error
	for _, backup := range backups {
		fields := value.MapOf(sahara.NodeGroupsKey, backup.Groups.Encode())
		fields.SetIf(!keepNotes, sahara.Description.Key, backup.Description)
		if err := p.Client.Update(ctx, backup.Template.Ref, fields); err != nil {
			errs = append(errs, fmt.Errorf("%w; its description keeps its node groups, from which the next run restores them", err))
		}
	}
	return errors.Join(errs...)
}

// planRestore plans to finish an interrupted update, if there was one.
func (p planner) planRestore(ctx context.Context) (engine.Plan, error) {
	dependents, err := p.dependents(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	unfinished := slices.DeleteFunc(dependents, func(t *saharaapi.Template) bool { return !sahara.HasNote(t) || !p.Client.Owns(t) })
	if len(unfinished) == 0 {
		return p.PlanNothing(), nil
	}
	backups, err := p.backups(ctx, unfinished)
	if err != nil {
		return engine.Plan{}, err
	}
	names := namesOf(unfinished)
	return engine.Plan{
		Subject: p.Subject(), Verb: "updated",
		Notes:   []string{"An interrupted update had yet to restore the groups of " + strings.Join(names, ", ") + "."},
		Changes: []engine.Change{{Field: "restored", New: names}},
		Apply:   func(ctx context.Context) error { return p.restore(ctx, backups, false) },
	}, nil
}
