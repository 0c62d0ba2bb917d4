package engine

import (
	"math/bits"
	"slices"
	"strings"
)

// Actions is a set of things that can happen to a task's object, or to a resource within it.
type Actions uint

// The actions, from the least harmful to the most. Create is for an object, and Add for a resource.
const (
	None Actions = 1 << iota
	Update
	Create
	Add
	// Retain takes a resource out of its object, and leaves it in the cloud.
	Retain
	// disrupt is never a step's action. It is what the guard calls a step's downtime.
	disrupt
	Replace
	Delete
)

var actionNames = []string{"none", "update", "create", "add", "retain", "disrupt", "replace", "delete"}

// Has tells whether the two sets share an action.
func (a Actions) Has(other Actions) bool { return a&other != 0 }

// IsCertain tells whether the set has just one action.
func (a Actions) IsCertain() bool { return bits.OnesCount(uint(a)) == 1 }

// Worst returns the most harmful action in the set.
func (a Actions) Worst() Actions { return 1 << bits.Len(uint(a)) >> 1 }

// Names lists the actions in the set.
func (a Actions) Names() (names []string) {
	for i, name := range actionNames {
		if a.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// actionsNamed is the reverse of Names.
func actionsNamed(names ...string) (actions Actions) {
	for i, name := range actionNames {
		if slices.Contains(names, name) {
			actions |= 1 << i
		}
	}
	return actions
}

func (a Actions) String() string { return strings.Join(a.Names(), " or ") }

// Any stands for a type that is not known or, at the end of a path, for resources that are not known.
// Every rule of the guard takes it as a match.
const Any = "*"

// Step is what will happen to one resource.
type Step struct {
	// Name is its path: "web/0/server".
	Name string
	// Type is the type as the template writes it. OtherTypes has the old type, and what the registries resolve both to.
	Type       string
	OtherTypes []string
	// Possible holds every action that the step may turn out to be.
	Possible Actions
	// Disrupts says that the step will, or may, cause downtime.
	Disrupts bool
	// Interrupts lists the other resources that share that downtime.
	Interrupts []Subject
	Because    string
	// Properties has the properties that the step may change. The value is true if the change is certain.
	Properties map[string]bool
	// Overwrites lists the changes made by hand that it may undo.
	Overwrites []string
	// Warning is what the task warns of if it plans the step, or "".
	Warning string
	// Fails says why the service is sure to fail the step, or is "".
	Fails string
}

// Anything is the step for resources that Tenon cannot name. prefix is "" or ends in a slash.
func Anything(prefix, because string) Step {
	return Step{Name: prefix + Any, Type: Any, Possible: None | Add | Update | Replace | Delete, Disrupts: true, Because: because}
}

// Subject is a resource as a rule of the guard sees it. Its name is "" if it is not in the task's object.
type Subject struct {
	Name  string
	Types []string
}

func (s Step) subject() Subject { return Subject{s.Name, append([]string{s.Type}, s.OtherTypes...)} }

// harm returns what the guard may forbid of the step.
func (s Step) harm() Actions {
	if s.Disrupts {
		return s.Possible&(Replace|Delete) | disrupt
	}
	return s.Possible & (Replace | Delete)
}

// verb describes the step, as in "may replace". Of its possible actions, it prefers the destructive ones in concerns.
func (s Step) verb(concerns Actions) string {
	named := s.Possible & concerns & (Replace | Delete)
	if concerns == disrupt {
		named = disrupt
	} else if named == 0 {
		named = s.Possible.Worst()
	}
	if s.Possible.IsCertain() {
		return named.String()
	}
	return "may " + named.String()
}

// because is Because, with the changes made by hand.
func (s Step) because() string {
	if s.Overwrites == nil {
		return s.Because
	}
	return s.Because + "; overwrites a change made by hand to " + strings.Join(s.Overwrites, ", ")
}

func (s Step) reason() string {
	if s.Disrupts {
		return s.because() + " (downtime)"
	}
	return s.because()
}
