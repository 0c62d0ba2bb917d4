package plan

import (
	"fmt"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Limits on one forecast. A few lines can ask for any amount of work: groups of groups, or a value
// that doubles in each nested template.
const (
	maxResources = 100_000
	// maxWork is in bytes that are made, or their like in time.
	maxWork = 512 << 20
	// maxChain bounds the evaluations that wait on one another, and so the call stack.
	maxChain = 100_000
)

// What each thing costs.
const (
	mappingCost = 384
	valueCost   = 32
	readingCost = 8
)

// budget is what one forecast has used. Past a limit it panics with pastLimit, which Steps recovers.
type budget struct{ resources, work, chain int }

type pastLimit string

func (b *budget) spend(work int) {
	if b.work += work; b.work > maxWork {
		panic(pastLimit(fmt.Sprintf("%d MiB of values", maxWork>>20)))
	}
}

func (b *budget) addResource() {
	if b.resources++; b.resources > maxResources {
		panic(pastLimit(fmt.Sprintf("%d resources", maxResources)))
	}
}

func (b *budget) enter() {
	if b.chain++; b.chain > maxChain {
		panic(pastLimit(fmt.Sprintf("%d values that wait on one another", maxChain)))
	}
}

func (b *budget) leave() { b.chain-- }

// rebuild is value.Rebuild, paid for.
func (b *budget) rebuild(v any, f func(any) any) any {
	if _, isMap := v.(*value.Map); isMap {
		b.spend(mappingCost)
	}
	b.spend(valueCost)
	return value.Rebuild(v, f)
}

// share pays for one more use of v. It takes no memory, but every comparison will read it in full.
func (b *budget) share(v any) any {
	holds(v, func(part any) bool {
		written, _ := part.(string)
		b.spend(readingCost + len(written)/256)
		return false
	})
	return v
}

// givenUp assumes the worst, so that a stack which Heat may take is not refused, and no guard opens.
func givenUp(limit pastLimit, exists, isWanted bool) (steps []engine.Step) {
	actions := []string{engine.Replace, engine.Delete}
	if !exists {
		actions = []string{engine.Add}
	} else if !isWanted {
		actions = []string{engine.Delete}
	}
	for _, action := range actions {
		steps = append(steps, engine.Step{
			Name: engine.AnyResource, Type: engine.AnyResource, Resolved: engine.AnyResource, Action: action,
			Because: "the plan passes the limit of " + string(limit),
		})
	}
	return steps
}
