package lint

import (
	"math"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// resultKinds gives the kind of each function's result, where it has only one.
var resultKinds = map[string]string{
	"list_join": aText, "str_replace": aText, "str_replace_strict": aText, "str_replace_vstrict": aText, "get_file": aText,
	"digest": aText, "make_url": aText, "Fn::Join": aText, "Fn::Replace": aText, "Fn::Base64": aText,
	"repeat": aList, "list_concat": aList, "list_concat_unique": aList, "map_merge": aMapping, "map_replace": aMapping,
}

// groupAttributeKinds has the attributes whose kind is sure. Heat does not hold the others to their schemas.
var groupAttributeKinds = map[string]string{"refs": aList, "refs_map": aMapping}

var parameterKinds = map[string]string{"string": aText, "number": aNumber, "boolean": aBoolean, "comma_delimited_list": aList}

// callIn returns the call that n is, as the entry whose name is the function and whose value is the argument.
func (s *stack) callIn(n *node) (call *node, isCall bool) {
	name, _ := expression.SplitCall(n.v)
	if n.source != nil || !s.version.Reserves(name) {
		return nil, false
	}
	return n.field(name), true
}

func isIf(call *node) bool { return call.name == "if" || call.name == "Fn::If" }

// branches returns the values of a well-formed `if`, each with the reach that its condition gives it.
func branches(call *node, truth any) []*node {
	values := call.items()[1:]
	for i, branch := range values {
		if isTrue, isKnown := truth.(bool); isKnown && i == 1 {
			truth = !isTrue
		}
		values[i] = branch.within(underCondition(truth, ignored))
	}
	return values
}

// outcomes returns what n may turn out to be: the result of a call, or each branch of an `if`. The parts of a
// value that is written out may still be calls.
func (s *stack) outcomes(n *node) (outcomes []*node) {
	s.Spend(expression.MappingCost)
	call, isCall := s.callIn(n)
	if !isCall || !isIf(call) || !s.version.IsWellFormed(call.name, call.v) {
		return []*node{s.valueOf(n)}
	}
	for _, branch := range branches(call, s.scope.Condition(call.items()[0].v)) {
		outcomes = append(outcomes, s.outcomes(branch)...)
	}
	return outcomes
}

// valueOf is like outcomes, but gives one value. An `if` whose condition is not known gives an Unknown.
func (s *stack) valueOf(n *node) *node {
	call, isCall := s.callIn(n)
	if _, isText := n.text(); !isCall && !isText {
		return n.holding(n.v)
	}
	result := n.holding(s.evaluate(n))
	if isCall {
		result.source, result.promised = n, s.promisedBy(call)
	}
	return result
}

// promisedBy returns the kind that a call's result is sure to have, or "".
func (s *stack) promisedBy(call *node) string {
	if name, isText := call.text(); isText && (call.name == "get_param" || call.name == "Ref") {
		kind, _, _ := template.Declaration(s.scope.Template, name)
		return parameterKinds[kind]
	}
	if arguments := value.Only[string](expression.AsList(call.v)); call.name == "get_attr" && len(arguments) == 2 && len(call.items()) == 2 {
		if r := s.resources[arguments[0]]; r != nil && (r.is(schema.Group) || r.is(schema.ScalingGroup)) {
			return groupAttributeKinds[arguments[1]]
		}
	}
	if call.name == "get_attr" && len(call.items()) == 1 {
		return aMapping
	}
	return resultKinds[call.name]
}

// integer returns a property's value as Heat takes it for an integer, which is without its fraction.
func (s *stack) integer(n *node) (_ float64, isKnown bool) {
	number, isKnown := asFloat(s.valueOf(n).v)
	return math.Trunc(number), isKnown
}

// evaluate computes a value with all the calls in it. Text that holds a group member's index becomes an Unknown.
func (s *stack) evaluate(n *node) any {
	v := n.v
	if n.source == nil {
		v = s.scope.Evaluate(v)
	}
	if n.indexVariables == nil {
		return v
	}
	var withoutIndexes func(any) any
	withoutIndexes = func(v any) any {
		if text, _ := v.(string); slices.ContainsFunc(n.indexVariables, func(variable string) bool { return strings.Contains(text, variable) }) {
			return s.newUnknown(true)
		}
		return s.Rebuild(v, withoutIndexes)
	}
	return withoutIndexes(v)
}
