package plan

import (
	"fmt"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// Limits on one plan. A few lines can ask for any amount of work: groups of groups, or a value
// that doubles in each nested template.
const (
	maxResources = 100_000
	// maxWork is in bytes allocated. Work that only takes time is charged in bytes too.
	maxWork = 512 << 20
	// maxDepth limits how many evaluations may wait on one another, and so the call stack.
	maxDepth = 100_000
)

// The work that it takes to make a mapping, to make any other value, and to read a value.
const (
	mappingCost = 384
	valueCost   = 32
	readingCost = 8
)

// budget counts what one plan has used. Past a limit it panics with limitExceeded, which Steps
// recovers.
type budget struct{ resources, work, depth int }

type limitExceeded string

func (b *budget) spend(work int) {
	if b.work += work; b.work > maxWork {
		panic(limitExceeded(fmt.Sprintf("%d MiB of values", maxWork>>20)))
	}
}

func (b *budget) addResource() {
	if b.resources++; b.resources > maxResources {
		panic(limitExceeded(fmt.Sprintf("%d resources", maxResources)))
	}
}

func (b *budget) enter() {
	if b.depth++; b.depth > maxDepth {
		panic(limitExceeded(fmt.Sprintf("%d values that wait on one another", maxDepth)))
	}
}

func (b *budget) leave() { b.depth-- }

// rebuild calls value.Rebuild and charges for the copy.
func (b *budget) rebuild(v any, f func(any) any) any {
	if _, isMap := v.(*value.Map); isMap {
		b.spend(mappingCost)
	}
	b.spend(valueCost)
	return value.Rebuild(v, f)
}

// reuse charges for one more use of v. That takes no memory, but every comparison will read v in full.
func (b *budget) reuse(v any) any {
	contains(v, func(part any) bool {
		written, _ := part.(string)
		b.spend(readingCost + len(written)/256)
		return false
	})
	return v
}

// worstCaseSteps is the plan past a limit. The task goes on, since Heat may accept the stack, but the
// steps match every prevent rule that has their action.
func worstCaseSteps(limit limitExceeded, exists, isWanted bool) (steps []engine.Step) {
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
