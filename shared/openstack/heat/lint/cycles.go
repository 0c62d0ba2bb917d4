package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
)

// maxCycles limits the cycles that are reported for one stack, since a few resources can form very many.
const maxCycles = 20

// checkCycles reports every reference of each cycle that it finds, since removing any of them would end it.
func (s *stack) checkCycles(resources []*resource) {
	// open has each resource's index in path while it is there, and -1 afterwards.
	open := map[*resource]int{}
	var cycles int
	var names []string
	var path []*node
	var visit func(r *resource)
	visit = func(r *resource) {
		open[r], names = len(path), append(names, r.name)
		for _, need := range r.needs {
			path = append(path, need)
			next := s.resources[need.v.(string)]
			if start, isSeen := open[next]; !isSeen && next.isEnabled != false {
				visit(next)
			} else if isSeen && start >= 0 && cycles < maxCycles {
				cycles++
				s.reportCycle(names[start:], path[start:])
			}
			path = path[:len(path)-1]
		}
		open[r], names = -1, names[:len(names)-1]
	}
	for _, r := range resources {
		if _, isSeen := open[r]; !isSeen && r.isEnabled != false {
			visit(r)
		}
	}
}

func (s *stack) reportCycle(names []string, references []*node) {
	s.Spend(expression.ValueCost * len(names))
	shortest := slices.MinFunc(references, func(a, b *node) int { return int(a.reach.stage - b.reach.stage) }).reach
	for i, reference := range references {
		if !s.inCycle[reference] {
			s.inCycle[reference] = true
			s.Spend(expression.ReadingCost * len(names))
			s.report(reference.within(shortest), cycle, names[i], "resource %s depends on itself: %s", names[i], describeCycle(slices.Concat(names[i:], names[:i])))
		}
	}
}

func describeCycle(names []string) string {
	shown := slices.Clone(names[:min(len(names), maxChoices)])
	if len(shown) < len(names) {
		shown = append(shown, "...")
	}
	return strings.Join(append(shown, names[0]), " -> ")
}
