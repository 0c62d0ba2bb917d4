// Package drift compares what a stack declares with the objects in Nova, Neutron and Cinder, and works out
// how to repair what differs.
package drift

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/engine"
	"tenon/shared/openstack/cloudapi"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
)

// Finder finds the drift of one stack. It sends no write.
type Finder struct {
	Heat  *heatapi.Client
	Cloud cloudapi.Cloud
	Stack *heatapi.Stack
	// Reader is for that stack.
	Reader  *evidence.Reader
	Secrets *mask.Secrets
}

// Find returns transport.ErrConflict if it finds drift in a stack that has changed meanwhile, since that may be Heat's own work.
func (f Finder) Find(ctx context.Context) (*Report, error) {
	if f.Stack.Busy() {
		report := &Report{Unread: errors.New("the stack is " + f.Stack.Status)}
		report.add(&Resource{Declared: plan.Unseen("", ""), doubts: []string{report.Unread.Error()}, secrets: f.Secrets})
		return report, nil
	}
	current, err := f.Reader.Stack(ctx)
	if err != nil {
		return nil, err
	}
	declared, unread := f.Reader.Declared(ctx, current, comparedProperties)
	report, err := f.compare(ctx, declared)
	if err != nil {
		return nil, err
	}
	report.Unread = cmp.Or(unread, report.Unread)
	if !report.HasDrift() {
		return report, nil
	}
	// A service knows nothing of the objects in another region.
	if slices.ContainsFunc(report.Resources, func(r *Resource) bool { return r.isMissing }) {
		if _, err := f.Heat.CheckRegion(ctx, f.Stack); err != nil {
			report.doubtMissing(err)
		}
	}
	return report, f.Reader.Recheck(ctx)
}

// compare checks every resource, sends all the open questions at once, and checks again, until none is open.
func (f Finder) compare(ctx context.Context, declared []plan.Declared) (*Report, error) {
	s := &survey{Finder: f, inventory: newInventory(f.Cloud), byID: map[string]*plan.Declared{}, byName: map[question][]string{}}
	for i, d := range declared {
		s.byID[d.PhysicalID] = &declared[i]
		if k := kindCalled(d.Kind); k != nil {
			name := question{topic{k.collection, "name"}, d.Properties.Text("name")}
			s.byName[name] = append(s.byName[name], d.PhysicalID)
		}
		s.hasUnseenPart = s.hasUnseenPart || strings.HasSuffix(d.Path, engine.Any)
	}
	for {
		report := &Report{finder: f, declared: declared}
		for _, d := range declared {
			report.add(s.check(d))
		}
		if !s.hasOpenQuestions() {
			report.holdBackForMissing()
			return report, nil
		}
		if err := s.read(ctx); err != nil {
			return nil, err
		}
	}
}
