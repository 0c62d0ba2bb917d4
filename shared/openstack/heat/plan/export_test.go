package plan

import (
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// Steps plans the write with a fresh budget.
func (r Request) Steps() []engine.Step { return r.Within(new(expression.Budget)).Steps }
