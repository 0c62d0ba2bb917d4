package parallel_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/parallel"
)

func randomGraph(r *rand.Rand) (after [][]int, order []int) {
	order = r.Perm(2 + r.IntN(20))
	after = make([][]int, len(order))
	for place, i := range order {
		for range r.IntN(min(place, 3) + 1) {
			after[i] = append(after[i], order[r.IntN(place)])
		}
	}
	return after, order
}

func TestStepsKeepTheirOrderAndTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(18, 2))
		for range 200 {
			after, _ := randomGraph(r)
			var mutex sync.Mutex
			limit, running, ended := 1+r.IntN(4), 0, map[int]bool{}
			parallel.InOrder(after, limit, func(i int) {
				mutex.Lock()
				if running++; running > limit || slices.ContainsFunc(after[i], func(earlier int) bool { return !ended[earlier] }) {
					t.Errorf("step %d of %v started too soon", i, after)
				}
				mutex.Unlock()
				time.Sleep(time.Duration(i%3) * time.Second)
				mutex.Lock()
				defer mutex.Unlock()
				running, ended[i] = running-1, true
			})
			if len(ended) != len(after) {
				t.Errorf("%d steps of %v ran", len(ended), after)
			}
		}
	})
}

func TestCycleFindsOnlyRealOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(18, 3))
	for range 500 {
		after, order := randomGraph(r)
		if cycle := parallel.Cycle(after); cycle != nil {
			t.Fatalf("%v in %v", cycle, after)
		}
		first, last := order[0], order[len(order)-1]
		after[first], after[last] = append(after[first], last), append(after[last], first)
		cycle := parallel.Cycle(after)
		if len(cycle) < 2 || cycle[0] != cycle[len(cycle)-1] {
			t.Fatalf("%v in %v", cycle, after)
		}
		for i := range cycle[1:] {
			if !slices.Contains(after[cycle[i]], cycle[i+1]) {
				t.Fatalf("%v in %v", cycle, after)
			}
		}
	}
}
