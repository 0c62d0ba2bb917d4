package expression

import (
	"fmt"

	"tenon/shared/base/value"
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
	MappingCost = 384
	ValueCost   = 32
	ReadingCost = 8
)

// Budget counts what one plan has used. It must be used within Run.
type Budget struct{ resources, work, depth int }

// Fraction returns a budget with each limit divided by divisor.
func Fraction(divisor int) *Budget {
	used := func(limit int) int { return limit - limit/divisor }
	return &Budget{resources: used(maxResources), work: used(maxWork), depth: used(maxDepth)}
}

type limitExceeded string

// Run calls work, and stops it if it passes a limit. It then names that limit.
func (b *Budget) Run(work func()) (limit string) {
	defer func() {
		cause := recover()
		if exceeded, ok := cause.(limitExceeded); ok {
			limit = string(exceeded)
		} else if cause != nil {
			panic(cause)
		}
	}()
	work()
	return ""
}

// Spend charges for some work.
func (b *Budget) Spend(work int) {
	if b.work += work; b.work > maxWork {
		panic(limitExceeded(fmt.Sprintf("%d MiB of values", maxWork>>20)))
	}
}

// AddResource charges for one resource.
func (b *Budget) AddResource() {
	if b.resources++; b.resources > maxResources {
		panic(limitExceeded(fmt.Sprintf("%d resources", maxResources)))
	}
}

func (b *Budget) enter() {
	if b.depth++; b.depth > maxDepth {
		panic(limitExceeded(fmt.Sprintf("%d values that wait on one another", maxDepth)))
	}
}

func (b *Budget) leave() { b.depth-- }

// Rebuild calls value.Rebuild and charges for the copy.
func (b *Budget) Rebuild(v any, f func(any) any) any {
	if _, isMap := v.(*value.Map); isMap {
		b.Spend(MappingCost)
	}
	b.Spend(ValueCost)
	return value.Rebuild(v, f)
}

// reuse charges for one more use of v. That takes no memory, but every comparison will read v in full.
func (b *Budget) reuse(v any) any {
	Walk(v, func(part any) {
		written, _ := part.(string)
		b.Spend(ReadingCost + len(written)/256)
	})
	return v
}
