// Package plan works out what a stack's update will do to each resource.
//
// It decides as Heat does: it compares the properties that a resource was last given with those that
// the wanted inputs give it, and applies the type's rule. A step is narrowed only on evidence, so
// whatever is not known leaves more actions possible.
package plan

import (
	"fmt"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// Request is a write to plan.
type Request struct {
	// Current is nil, and Stored is empty, for a new stack. Wanted is empty for a deletion.
	Current        *Stack
	Stored, Wanted template.Inputs
	Preview        Preview
	// Converge says that Heat will also compare with the real resources.
	Converge bool
	// WhyDeleted is the reason for each step of a deletion.
	WhyDeleted string
	Cloud      Cloud

	// Name is the stack's, for the placeholders of its outputs. Outputs holds the present values of those that have one.
	Name    string
	Outputs *value.Map
	// Repairs says that the resources may be repaired first, which can change any attribute that is not fixed.
	Repairs bool
}

// Result is what a write does.
type Result struct {
	Steps []engine.Step
	// Outputs holds the stack's outputs afterwards, with placeholders for what is not known.
	Outputs *value.Map
}

// Within plans the write with a budget that may be partly used.
func (r Request) Within(budget *expression.Budget) Result {
	var top *stackNode
	result := Result{Outputs: r.UnknownOutputs()}
	limit := budget.Run(func() {
		// A step can change what a name means to a resource that was decided before it. The plan then starts again.
		for movingNames := map[string]bool{}; ; {
			top = r.newTopStack(budget, movingNames)
			top.findUnlisted()
			top.decide()
			if !top.findMovingNames() {
				top.addSideEffects()
				result.Steps = top.steps()
				return
			}
		}
	})
	if limit == "" {
		budget.Run(func() { result.Outputs = top.forecast(result.Steps) }) // Past the limit, the outputs stay unknown.
		return result
	}
	// The task goes on, since Heat may accept the stack.
	step := engine.Anything("", "the plan passes the limit of "+limit)
	if r.Current == nil {
		step.Possible, step.Disrupts = engine.None|engine.Add, false
	} else if r.Wanted.Top.Template == nil {
		step.Possible = engine.None | engine.Delete
	}
	result.Steps = []engine.Step{step}
	return result
}

func (r Request) newTopStack(budget *expression.Budget, movingNames map[string]bool) *stackNode {
	p := &planner{
		Request: r, Budget: budget, shipped: map[string]*schema.Type{}, origins: map[*unknown]*resourceNode{},
		disrupted: map[any]bool{}, namesInUse: map[string]bool{}, movingNames: movingNames, index: byID{},
		touched: map[string]bool{},
	}
	r.Wanted = r.Wanted.MapPlaceholders(p.unknownInput)
	top := p.newStack(nil, r.Current)
	top.setSide(&top.old, &r.Stored)
	top.setSide(&top.new, &r.Wanted)
	return top
}

// Shorter names for what every file here uses.
type (
	truth   = expression.Truth
	unknown = expression.Unknown
)

const (
	no    = expression.No
	maybe = expression.Maybe
	yes   = expression.Yes

	anyAction = engine.None | engine.Add | engine.Update | engine.Replace | engine.Delete
)

// planner holds what the stacks of one plan share.
type planner struct {
	Request
	*expression.Budget
	shipped map[string]*schema.Type
	// all lists the resources at every depth, and existing those that the stack has now.
	all, existing []*resourceNode
	// index holds existing[:indexed] by their ids.
	index   byID
	indexed int
	// links joins the existing resources that refer to one another. It is nil until it is needed.
	links map[*resourceNode][]*resourceNode
	// namesInUse holds the names that Heat resolves for a resource. movingNames holds those that the update gives or takes away.
	namesInUse, movingNames map[string]bool
	// origins gives the resource for an id that the update may change.
	origins map[*unknown]*resourceNode
	// disrupted holds the ids of the resources that are updated with downtime.
	disrupted map[any]bool
	// touched holds the types of the resources that have steps. isAfterUpdate says that all of those have been taken.
	touched       map[string]bool
	isAfterUpdate bool
	unknowns      int
}

// newUnknown returns a value that is not known to equal any other.
func (p *planner) newUnknown(why string) *unknown {
	p.unknowns++
	return &unknown{Key: fmt.Sprint("#", p.unknowns), Why: why}
}

// field reads one key of a mapping that may itself be unknown.
func (p *planner) field(mapping any, key string) any {
	if _, isUnknown := mapping.(*unknown); isUnknown {
		return p.Select(mapping, []any{key})
	}
	fields, _ := mapping.(*value.Map)
	return fields.Get(key)
}

// unknownMark introduces, in a reason, what Tenon cannot evaluate or see.
const unknownMark = "(unknown: "

func unknownNote(what string) string { return unknownMark + what + ")" }

func text(v any) string {
	t, _ := value.ScalarText(v)
	return t
}
