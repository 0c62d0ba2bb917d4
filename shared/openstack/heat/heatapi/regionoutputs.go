package heatapi

import (
	"context"
	"slices"

	"tenon/shared/base/value"
)

// withOutputsOfItsRegion reads a stack again in the other regions if some of its outputs are blank,
// since that is what Heat makes of the attributes of a resource that it does not find.
func (c *Client) withOutputsOfItsRegion(ctx context.Context, stack *Stack) *Stack {
	_, others := c.service.Regions()
	for _, region := range others {
		if stack.Busy() || !hasBlank(stack.outputList()) {
			break
		}
		// The stack as it was read is still an answer if this fails.
		there, err := c.in(region).show(ctx, stack.Ref, true)
		if err == nil && there.Status == stack.Status && filled(there.outputList()) > filled(stack.outputList()) {
			there.otherRegion = new(Region(region))
			return there
		}
	}
	return stack
}

func (s *Stack) outputList() (values []any) {
	for _, output := range s.Outputs {
		values = append(values, output.Value)
	}
	return values
}

// leaves lists the scalars in a value, with a null for each empty list or mapping inside it.
func leaves(v any) (found []any) {
	value.Rebuild(v, func(inner any) any {
		below := leaves(inner)
		if _, isScalar := value.ScalarText(inner); isScalar {
			below = []any{inner}
		} else if below == nil {
			below = []any{nil}
		}
		found = append(found, below...)
		return inner
	})
	return found
}

func isBlank(leaf any) bool { return leaf == nil || leaf == "" }

func hasBlank(v any) bool { return slices.ContainsFunc(leaves(v), isBlank) }

// filled counts the values that Heat could work out.
func filled(v any) int { return len(slices.DeleteFunc(leaves(v), isBlank)) }
