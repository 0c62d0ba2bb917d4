package lint

import (
	"slices"
	"strconv"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

// The kinds of value, as value.Kind names them.
var (
	aText    = value.Kind("")
	aNumber  = value.Kind(value.Int(0))
	aBoolean = value.Kind(true)
	aList    = value.Kind([]any{})
	aMapping = value.Kind(value.MapOf())
	null     = value.Kind(nil)
)

// node is a value in a template or an environment, with the path that leads to it.
type node struct {
	v      any
	name   string
	parent *node
	// isAbsent marks a field that its mapping lacks.
	isAbsent bool
	// promised is the kind that an Unknown is sure to have, or "".
	promised string
	surroundings
}

// surroundings is what a node passes on to its parts.
type surroundings struct {
	places func(path ...string) (value.Place, bool)
	reach  reach
	// source is nil for a value that is written in a file. A function's result has no place in a file, so its
	// source is the nearest written value.
	source *node
	// indexVariables lists the texts that a group replaces with the number of each member.
	indexVariables []string
}

func (n *node) child(name string, v any) *node {
	child := &node{v: v, name: name, parent: n, surroundings: n.surroundings}
	if n.source != nil {
		child.source = n.source.sourceOfPart(name)
	}
	return child
}

// sourceOfPart returns what gives one part of n's result. Each item of a repeat is a copy of its template.
func (n *node) sourceOfPart(name string) *node {
	switch function, _ := expression.SplitCall(n.v); {
	case function == "repeat":
		return n.field(function).field("template")
	case !expression.IsFunction(function) && n.mapping().Has(name):
		return n.field(name)
	default:
		return n
	}
}

func (n *node) mapping() *value.Map {
	mapping, _ := n.v.(*value.Map)
	return mapping
}

func (n *node) field(name string) *node {
	field := n.child(name, n.mapping().Get(name))
	field.isAbsent = !n.mapping().Has(name)
	return field
}

// fields is empty unless n is a mapping, and items unless it is a list.
func (n *node) fields() (fields []*node) {
	for name, v := range n.mapping().All() {
		fields = append(fields, n.child(name, v))
	}
	return fields
}

func (n *node) items() (items []*node) {
	list, _ := n.v.([]any)
	for i, v := range list {
		items = append(items, n.child(strconv.Itoa(i), v))
	}
	return items
}

// asList takes a value that is not a list as its only item.
func (n *node) asList() []*node {
	if n.kind() == aList {
		return n.items()
	}
	return []*node{n}
}

func (n *node) text() (string, bool) {
	text, isText := n.v.(string)
	return text, isText
}

func (n *node) isKnown() bool {
	_, isUnknown := n.v.(*expression.Unknown)
	return !isUnknown
}

// kind returns "" for a value whose kind is not known.
func (n *node) kind() string {
	switch unknown, isUnknown := n.v.(*expression.Unknown); {
	case !isUnknown:
		return value.Kind(n.v)
	case unknown.IsText:
		return aText
	default:
		return n.promised
	}
}

// isEmpty tells whether Python takes the value as false.
func (n *node) isEmpty() bool {
	return n.isKnown() && !expression.IsTruthy(n.v)
}

// holding returns a copy of n with another value.
func (n *node) holding(v any) *node {
	changed := *n
	changed.v = v
	return &changed
}

// within returns n with whichever reach is the shorter.
func (n *node) within(r reach) *node {
	if r.stage >= n.reach.stage {
		return n
	}
	narrowed := *n
	narrowed.reach = r
	return &narrowed
}

// checkedWhen is for a check that Heat makes at stage s. It turns a finding at n into an error if Heat gets that far.
func (n *node) checkedWhen(s stage) *node {
	if n.reach.stage < s {
		return n
	}
	widened := *n
	widened.reach = whole
	return &widened
}

// key returns where the node's entry starts. For an absent one, that is its mapping's.
func (n *node) key() value.Position { return n.place().Key }

// position returns where the value starts, unless that is on another line than its key.
func (n *node) position() value.Position {
	if place := n.place(); !n.isAbsent && place.Value.Line == place.Key.Line {
		return place.Value
	}
	return n.key()
}

func (n *node) place() value.Place {
	if n.source != nil {
		n = n.source
	}
	var path []string
	for step := n; step.parent != nil; step = step.parent {
		path = append(path, step.name)
	}
	slices.Reverse(path)
	place, _ := n.places(path...)
	return place
}

// unlessPlugin turns a finding at n into a warning, because a cloud's plugin may define the name. If there is
// already a reason for a warning, that reason stays.
func (n *node) unlessPlugin() *node {
	if n.reach != whole {
		return n
	}
	return n.within(mayBePlugin)
}

// asAdvice turns a finding at n into a warning, whatever Heat does with the value.
func (n *node) asAdvice() *node {
	advised := *n
	advised.reach = reach{}
	return &advised
}
