package schema

// Rule is what a type does on an update that its schema does not say. The empty rule says that each
// update which the schema allows is harmless.
type Rule struct {
	// Effects says what changing a property does, if that is more than a harmless update.
	Effects map[string]Effect
	// Policies holds the properties whose effect depends on the new value of another.
	Policies map[string]Policy
	// Always says what every update does, even if no property changes. It may be nil.
	Always *Policy

	// Serves says that something stops working when the resource is deleted or replaced.
	Serves bool
	// UsedIf names an attribute that is empty while nothing uses the resource, which then has no downtime.
	UsedIf string
	// Interrupts lists the types that share its downtime. Connects says that it joins two such resources.
	Interrupts []string
	Connects   bool
	// Ends lists the properties that name those resources.
	Ends []string
	// TakesOver is the property, or a list and its items' field, that names an object which the resource takes
	// away from its present user.
	TakesOver []string
	// GoesWith lists the resources with which the service deletes this one. TakesAlong lists those that it deletes with this one.
	GoesWith, TakesAlong []Link
	// IsDeployment says that an input with replace_on_change replaces it. IsDeploymentGroup says that it holds one for each server.
	IsDeployment, IsDeploymentGroup bool

	ID IDSource
	// Attributes holds those that an update can leave as they are.
	Attributes map[string]Attribute
}

// Link is a property that names another resource. Type is that resource's, and Kind is how its name is looked up.
type Link struct{ Property, Type, Kind string }

// Effect is what changing a property does.
type Effect int

// The effects.
const (
	Harmless Effect = iota
	// Disrupts keeps the resource, with downtime.
	Disrupts
	// Detaches disrupts if the list loses an item.
	Detaches
	// Grows is for a size. Heat fails if it shrinks, and an older Heat detaches the resource to extend it.
	Grows
	// Wipes keeps the resource's id, and loses its data.
	Wipes
	Replaces
)

// Policy chooses an effect by a property's value, as text. Any other value is harmless.
type Policy struct {
	Property string
	Effects  map[string]Effect
}

// IDSource says what get_resource gives.
type IDSource int

// The sources.
const (
	// GeneratedID is a physical id that every new resource gets anew.
	GeneratedID IDSource = iota
	// NameAsID is the property name.
	NameAsID
	// ValueAsID is the attribute value.
	ValueAsID
	// DerivedID may change on an update, and may stay the same on a replacement.
	DerivedID
)

// Attribute says when an attribute changes.
type Attribute struct {
	// With lists the properties whose update may change it.
	With []string
	// ChangedBy lists the types of the other resources whose steps may change it.
	ChangedBy []string
	// ShowsOtherStacks says that it holds what another stack may well have changed: a network's name, or a floating IP.
	ShowsOtherStacks bool
	// Only limits the rule to the paths into the attribute that end in one of these keys.
	Only []string
	// IsFixed says that nothing outside the stack can change it.
	IsFixed bool
	// IsUnreadable says that Heat's API shows it in another form than get_attr gives it.
	IsUnreadable bool
}
