package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tenon/shared/base/files"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
)

// Parts is the tasks that a larger task consists of. The engine plans them all, and writes only if it accepts every
// plan. It then plans each part again, once the parts before it have written, and applies that plan. Each part has its
// own ledger, guard and result. The parts share the files that have been read, the secrets to mask and the sign-ins.
type Parts struct {
	// Key is the plural of what a part manages, such as "stacks". The result has the parts' results under it.
	Key  string
	List []Part
	// Concurrency is how many parts run at a time.
	Concurrency int
	// KeepGoing lets the other parts write although some cannot be planned. The guard still stops them all.
	KeepGoing bool
	// IsBrief leaves each part's own plan out of the result, since the whole plan has its steps.
	IsBrief bool
}

// Part is one of those tasks.
type Part struct {
	Name string
	// New is called to plan, and again to apply.
	New  func() Task
	Args *value.Map
	// After holds the indexes of the parts that must succeed first. There must be no cycle.
	After []int
}

// partsExecution is a task's parts on their way through the engine.
type partsExecution struct {
	*Parts
	whole  *execution
	states []*partState
}

// partState is the latest execution of a part.
type partState struct {
	*execution
	Part
	err error
	// whySkipped is set if the part did not get as far as the others.
	whySkipped string
}

func (s *partState) hasStopped() bool { return s.err != nil || s.whySkipped != "" }

func (p *partsExecution) wrote() bool { return slices.ContainsFunc(p.states, (*partState).wrote) }

func (p *partsExecution) isPending() bool {
	return slices.ContainsFunc(p.states, (*partState).isPending)
}

func (p *partsExecution) execute(ctx context.Context) error {
	// A front runs the task again once it has fetched a file, so nothing may be written before that.
	if err := p.prepareAll(ctx); err != nil && (!p.KeepGoing || errors.Is(err, files.ErrNotFetched)) {
		p.skipRest("one of the other "+p.Key+" could not be planned", func(*partState) bool { return true })
		return err
	}
	p.inOrder(func(s *partState) error { return p.plan(ctx, s) })
	err := errors.Join(p.failure("planning failed for %d of %d %s, so nothing was written"), p.checkWholePlan())
	_, isForbidden := errors.AsType[forbidden](err)
	switch goesOn := p.KeepGoing && !isForbidden; {
	case p.whole.mode == checking && goesOn:
		return p.failure("%d of %d %s would fail")
	case p.whole.mode == checking:
		return err
	case err != nil && !goesOn:
		p.skipRest("the plan as a whole was refused", (*partState).isPending)
		return err
	}
	if p.isPending() {
		p.whole.announce()
	}
	p.inOrder(func(s *partState) error { return p.apply(ctx, s) })
	if err := p.failure("%d of %d %s failed"); err != nil {
		return err
	}
	for _, s := range p.states {
		if s.reported.Cleanup != nil {
			s.err = s.reported.Cleanup()
		}
	}
	return p.failure("%d of %d %s failed")
}

// prepareAll finds every part's mistakes at once, before any has been planned.
func (p *partsExecution) prepareAll(ctx context.Context) error {
	how := rehearsing
	if p.whole.mode == checking {
		how = checking
	}
	for _, part := range p.List {
		s := &partState{Part: part}
		// Binding registers the secret options, so all of them are masked before any part shows progress.
		s.err = p.start(s, how)
		p.states = append(p.states, s)
	}
	parallel.InOrder(make([][]int, len(p.List)), p.Concurrency, func(i int) {
		if s := p.states[i]; s.err == nil {
			s.err = parallel.Try(func() error { return s.prepare(ctx) })
		}
	})
	return p.failure("%d of %d %s could not be planned, so nothing was written")
}

// start gives a part a new execution, with its options set.
func (p *partsExecution) start(s *partState, how mode) error {
	job := p.whole.job
	job.Task, job.Args, job.BeforeWriting = s.New(), s.Args, nil
	s.execution = newExecution(p.whole.run.Env, job, how)
	s.isPart = true
	err := parallel.Try(s.bind)
	if whole := p.whole.expected; s.expected == nil && whole != nil && whole.id == nil {
		s.expected = whole
	}
	return err
}

func (p *partsExecution) inOrder(step func(*partState) error) {
	after := make([][]int, len(p.List))
	for i, part := range p.List {
		after[i] = part.After
	}
	parallel.InOrder(after, p.Concurrency, func(i int) {
		if s := p.states[i]; !s.hasStopped() {
			s.err = parallel.Try(func() error { return step(s) })
		}
	})
}

// plan also plans a part that follows a refused one, so that a reviewer sees the whole plan at once.
func (p *partsExecution) plan(ctx context.Context, s *partState) error {
	for _, i := range s.After {
		earlier := p.states[i]
		if _, isForbidden := errors.AsType[forbidden](earlier.err); earlier.hasStopped() && earlier.foreseen == nil && !isForbidden {
			s.whySkipped = earlier.Name + " could not be planned"
			return nil
		}
		s.run.AwaitsWrites = s.run.AwaitsWrites || earlier.run.AwaitsWrites || earlier.foreseen != nil
	}
	if err := s.converge(ctx); err != nil || p.KeepGoing {
		return err
	}
	return s.reported.Missing // Check mode only warns of this, but here the part would fail after others had written.
}

// apply leaves a part alone if it was as desired and nothing before it has written.
func (p *partsExecution) apply(ctx context.Context, s *partState) error {
	isDue := s.isPending()
	for _, i := range s.After {
		earlier := p.states[i]
		if earlier.hasStopped() {
			s.whySkipped = earlier.Name + " did not succeed"
			return nil
		}
		isDue = isDue || earlier.mode == applying
	}
	if !isDue {
		return nil
	}
	if err := p.start(s, applying); err != nil {
		return err
	}
	if err := s.prepare(ctx); err != nil {
		return err
	}
	return s.converge(ctx)
}

func (p *partsExecution) skipRest(why string, isAffected func(*partState) bool) {
	for _, s := range p.states {
		if !s.hasStopped() && isAffected(s) {
			s.whySkipped = why
		}
	}
}

// failure joins the parts' errors under a heading, or returns nil. The heading is a format that takes the number of
// failed parts, the number of all parts, and Key.
func (p *partsExecution) failure(heading string) error {
	var errs []error
	for _, s := range p.states {
		if s.err != nil {
			errs = append(errs, fmt.Errorf("[%s] %w", s.Name, s.err))
		}
	}
	if errs == nil {
		return nil
	}
	return fmt.Errorf("%s:\n%w", fmt.Sprintf(heading, len(errs), len(p.states), p.Key), errors.Join(errs...))
}
