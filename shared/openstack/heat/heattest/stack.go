package heattest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heatapi"
)

const (
	// ActionTime is how long every action takes.
	ActionTime = time.Second
	// rollbackDelay is how long a stack shows its failure before the rollback starts.
	rollbackDelay = 300 * time.Millisecond
)

// Stack is a stack in Heat. Its methods do what another user of the cloud, or Heat itself, might do.
//
// An OS::Heat::TestResource with the property fail fails. A resource whose type is one of the stack's
// files has a nested stack. A resource must come after those that it depends on.
type Stack struct {
	heatapi.Ref

	heat           *Heat
	owner          *Stack
	status, reason string
	inputs         inputs
	// lastGood is the inputs to which a rollback returns.
	lastGood  inputs
	resources []*resource
	// next is the next step of the running action.
	next *time.Timer
}

type resource struct {
	name, kind, status, physicalID string
	nested                         *Stack
}

type event struct {
	stack                                    *Stack
	id, time, name, physicalID, status, text string
}

// Start starts to create a stack from a request's body in YAML. The name may be taken, as it can be
// when two creates arrive at once.
func (h *Heat) Start(name, body string) *Stack {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.create(name, nil, inputs{}.with(valuetest.Map(body), false))
}

// Add is Start, and waits for the create and any rollback to end.
func (h *Heat) Add(name, body string) *Stack {
	defer Finish()
	return h.Start(name, body)
}

// Finish lets enough time pass for running actions, and their rollbacks, to end.
func Finish() { time.Sleep(3 * ActionTime) }

// Stacks lists the top stacks that are not deleted, oldest first.
func (h *Heat) Stacks() []*Stack {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(h.stacks), func(s *Stack) bool { return s.owner != nil || s.deleted() })
}

// Status is the stack's action and its state.
func (s *Stack) Status() string {
	s.heat.mutex.Lock()
	defer s.heat.mutex.Unlock()
	return s.status
}

// SetStatus ends any running action, and leaves the stack in a status.
func (s *Stack) SetStatus(status, reason string) {
	s.heat.mutex.Lock()
	defer s.heat.mutex.Unlock()
	s.next.Stop()
	s.enter(status, reason)
}

// Update starts a full update from a request's body in YAML.
func (s *Stack) Update(body string) {
	s.heat.mutex.Lock()
	defer s.heat.mutex.Unlock()
	s.start("UPDATE", s.inputs.with(valuetest.Map(body), false))
}

// Delete starts to delete the stack.
func (s *Stack) Delete() {
	s.heat.mutex.Lock()
	defer s.heat.mutex.Unlock()
	s.start("DELETE", inputs{})
}

// AddNestedEvents records events in the nested stack of a resource, and changes nothing else.
func (s *Stack) AddNestedEvents(holder, status string, count int) {
	s.heat.mutex.Lock()
	defer s.heat.mutex.Unlock()
	for range count {
		s.resource(holder).nested.addEvent("inner", "", status, "")
	}
}

// PurgeEvents removes the stack's events so far, as Heat does when it has too many.
func (s *Stack) PurgeEvents() {
	s.heat.mutex.Lock()
	defer s.heat.mutex.Unlock()
	s.heat.events = slices.DeleteFunc(s.heat.events, func(e event) bool { return e.stack == s })
}

func (h *Heat) create(name string, owner *Stack, in inputs) *Stack {
	s := &Stack{Ref: heatapi.Ref{Name: name, ID: h.newID()}, heat: h, owner: owner}
	h.stacks = append(h.stacks, s)
	s.start("CREATE", in)
	return s
}

func (s *Stack) deleted() bool {
	return s.status == "DELETE_COMPLETE" || s.owner != nil && s.owner.deleted()
}

func (s *Stack) isWithin(top *Stack) bool { return s == top || s.owner != nil && s.owner.isWithin(top) }

// start cancels the running action, as Heat does, and starts another.
func (s *Stack) start(action string, in inputs) {
	if action != "DELETE" {
		s.inputs = in
	}
	s.enter(action+"_IN_PROGRESS", "Stack "+action+" started")
	for name, definition := range in.template.Map("resources").All() {
		if s.resource(name) == nil {
			s.resources = append(s.resources, &resource{name: name, kind: definition.(*value.Map).Text("type"), status: "INIT_COMPLETE"})
		}
	}
	s.schedule(ActionTime, func() { s.finish(action) })
}

func (s *Stack) schedule(delay time.Duration, step func()) {
	if s.next != nil {
		s.next.Stop()
	}
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		s.heat.mutex.Lock()
		defer s.heat.mutex.Unlock()
		if s.next == timer { // Stop comes too late for a timer that is already waiting for the lock.
			step()
		}
	})
	s.next = timer
}

func (s *Stack) finish(action string) {
	declared := s.inputs.template.Map("resources")
	if action == "DELETE" {
		declared = nil
	}
	switch failure, waiting := s.applyAll(action, declared); {
	case failure != "":
		s.enter(action+"_FAILED", "Resource "+action+" failed: "+failure)
		if s.inputs.rollback && action != "ROLLBACK" {
			s.lastGood.rollback = true
			s.schedule(rollbackDelay, func() { s.start("ROLLBACK", s.lastGood) })
		}
	case waiting:
		s.schedule(ActionTime, func() { s.finish(action) })
	default:
		s.resources = slices.DeleteFunc(s.resources, func(r *resource) bool { return !declared.Has(r.name) })
		s.lastGood = s.inputs
		s.enter(action+"_COMPLETE", "Stack "+action+" completed successfully")
	}
}

// applyAll works on each resource whose dependencies are complete.
func (s *Stack) applyAll(action string, declared *value.Map) (failure string, waiting bool) {
	complete := map[any]bool{}
	for _, name := range declared.Keys() {
		if slices.ContainsFunc(declared.Map(name).List("depends_on"), func(other any) bool { return !complete[other] }) {
			continue
		}
		r := s.resource(name)
		state, reason := s.apply(r, s.inputs.properties(name))
		if status := strings.Replace(action, "ROLLBACK", "UPDATE", 1) + "_" + state; status != r.status {
			r.status = status
			s.addEvent(name, r.physicalID, status, cmp.Or(reason, "state changed"))
		}
		complete[name], waiting, failure = state == "COMPLETE", waiting || state == "IN_PROGRESS", cmp.Or(failure, reason)
	}
	return failure, waiting
}

// apply returns the state that a resource reaches, and the reason if it fails.
func (s *Stack) apply(r *resource, properties *value.Map) (state, reason string) {
	switch {
	case r.kind == "OS::Heat::TestResource" && properties.Get("fail") == true:
		return "FAILED", fmt.Sprintf("ValueError: resources.%s: Test resource failed %[1]s", r.name)
	case r.kind == "OS::Heat::StructuredDeployment":
		return s.heat.deploy(r, properties)
	case s.inputs.files.Has(r.kind) && r.nested == nil:
		r.nested = s.heat.create(s.Name+"-"+r.name, s, inputs{template: valuetest.Map(s.inputs.files.Text(r.kind)), files: s.inputs.files})
		r.nested.next.Stop()
		r.nested.finish("CREATE")
		r.physicalID = r.nested.ID
	}
	return "COMPLETE", ""
}

func (s *Stack) resource(name string) *resource {
	if i := slices.IndexFunc(s.resources, func(r *resource) bool { return r.name == name }); i >= 0 {
		return s.resources[i]
	}
	return nil
}

func (s *Stack) enter(status, reason string) {
	s.status, s.reason = status, reason
	s.addEvent(s.Name, s.ID, status, reason)
}

func (s *Stack) addEvent(name, physicalID, status, reason string) {
	s.heat.events = append(s.heat.events, event{s, s.heat.newID(), time.Now().UTC().Format(time.RFC3339), name, physicalID, status, reason})
}
