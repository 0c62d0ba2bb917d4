package plan

import (
	"fmt"
	"slices"
	"strings"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

func hasFailed(r *Resource) bool { return strings.HasSuffix(r.Status, "_FAILED") }

// brokenStatuses are those for which Heat replaces a failed server, volume or Neutron resource.
var brokenStatuses = []string{"ERROR", "DELETED", "SOFT_DELETED", "error", "deleting"}

func (n *resourceNode) judgeHealth() {
	why := "it is " + n.current.Status
	if n.current.IsChosen {
		why = "the task asks for it"
	}
	switch {
	case n.current.IsMissing:
		n.replaces.raise(yes, "it is missing")
	case strings.HasSuffix(n.current.Status, "_IN_PROGRESS") && !n.new.nests():
		n.widen(why + " " + unknownNote("how that will end"))
	case n.holdsSuspendedStack():
		n.updates.raise(yes, "Heat updates it")
		n.failsInPlace = "its nested stack " + n.current.Nested.ID + " is suspended, so resume that first"
	case !hasFailed(n.current):
	case n.new.nests():
		n.replaces.raise(n.isFailedHolderReplaced(), why)
	case n.new.Rule == nil && (!n.new.isShipped || n.new.Overridden("needs_replace_failed")):
		n.widen(why + " " + unknownNote("how Heat repairs "+n.new.Name))
	case n.current.Status == "CHECK_FAILED" || !n.new.Overridden("needs_replace_failed"):
		n.replaces.raise(yes, why)
	case n.Cloud.Attribute(n.current, "id") == nil:
		n.widen(why + " " + unknownNote("whether it still exists"))
	case slices.Contains(brokenStatuses, text(n.Cloud.Attribute(n.current, "status"))):
		n.replaces.raise(yes, why)
	default:
		n.updates.raise(maybe, why)
	}
}

// holdsSuspendedStack finds a nested stack that was suspended on its own. It asks Heat only if a resource suggests so.
func (n *resourceNode) holdsSuspendedStack() bool {
	if n.current.Nested == nil || !n.new.nests() || hasFailed(n.current) {
		return false
	}
	for _, inner := range n.current.Nested.Resources {
		if strings.HasPrefix(inner.Status, "SUSPEND_") {
			return strings.HasPrefix(n.Cloud.Status(n.current.Nested), "SUSPEND_")
		}
	}
	return false
}

// checkFailedWarning is for a server that is replaced for no other reason than that a check has marked it.
func (n *resourceNode) checkFailedWarning() string {
	if n.current == nil || !n.old.is(typeServer) || !slices.Equal(n.reasons(), []string{"it is CHECK_FAILED"}) {
		return ""
	}
	return fmt.Sprintf("The update replaces server %s only because it is marked CHECK_FAILED, which stack check does even to a stopped "+
		"server. To keep it, first run heat_stack_action with action: mark_healthy and resources: [%[1]s].", n.path)
}

// isFailedHolderReplaced is for a resource with a nested stack. Heat repairs that stack in place, unless the
// resource itself was marked unhealthy.
func (n *resourceNode) isFailedHolderReplaced() truth {
	switch {
	case n.current.PhysicalID == "":
		return yes
	case n.current.Status != "CHECK_FAILED":
		return no
	case n.current.Nested == nil:
		return yes
	}
	status := n.Cloud.Status(n.current.Nested)
	if status == "" {
		return maybe
	}
	return expression.TruthOf(status != "CHECK_FAILED")
}

// findUnlisted is for a stack whose cancelled update was followed by a check. Heat may then hold resources that it does not list.
func (st *stackNode) findUnlisted() {
	if !st.current.MayLag {
		return
	}
	for _, name := range st.old.resources().Keys() {
		if st.current.Resources[name] != nil {
			continue
		}
		if stored := st.old.define(name); stored != nil && stored.enabled == true {
			st.whyOpaque = unknownNote("resource " + name + ", which Heat does not list")
		}
	}
}

const whyTwoCopies = "a failed update left two resources of this name"

// findOlderCopies is for a replacement that a failed update began. Heat lists one resource of the name,
// and deletes either it or the other when an update succeeds.
func (n *resourceNode) findOlderCopies() {
	listed := n.stack.current.Resources[n.name]
	if listed == nil || !n.stack.current.MayLag {
		return
	}
	for _, name := range n.Cloud.OlderCopies(listed) {
		older := n.stack.old.resolve(n.name, name)
		if len(older.names) > 1 { // The registry that it was made with is gone.
			n.mayHaveAnyType = true
		}
		if older.nests() || len(older.names) > 1 {
			n.sideSteps = []engine.Step{engine.Anything(n.path+"/", whyTwoCopies)}
		}
		n.olderCopies = append(n.olderCopies, older)
	}
}
