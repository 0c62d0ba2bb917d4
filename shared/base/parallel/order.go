package parallel

import "slices"

// InOrder runs a step for each index of after, up to limit at a time. Step i starts once the steps in
// after[i] have ended. Of the steps that are ready, the lowest index starts first. There must be no cycle,
// and a step must not panic.
func InOrder(after [][]int, limit int, step func(i int)) {
	started, ended := make([]bool, len(after)), make([]bool, len(after))
	ends, running := make(chan int), 0
	for range after {
		for i := 0; i < len(after) && running < limit; i++ {
			if !started[i] && !slices.ContainsFunc(after[i], func(earlier int) bool { return !ended[earlier] }) {
				started[i] = true
				running++
				go func() { step(i); ends <- i }()
			}
		}
		ended[<-ends] = true
		running--
	}
}

// Cycle returns the indexes of steps that wait for one another, with the first again at the end, or nil.
func Cycle(after [][]int) []int {
	isClear := make([]bool, len(after))
	var visit func(path []int, i int) []int
	visit = func(path []int, i int) []int {
		if isClear[i] {
			return nil
		} else if start := slices.Index(path, i); start >= 0 {
			return append(path[start:], i)
		}
		for _, earlier := range after[i] {
			if cycle := visit(append(path, i), earlier); cycle != nil {
				return cycle
			}
		}
		isClear[i] = true
		return nil
	}
	for i := range after {
		if cycle := visit(nil, i); cycle != nil {
			return cycle
		}
	}
	return nil
}
