// Package schema says what each resource type takes, and what it does on an update.
//
// types.jsonl has what can be read from Heat's code, for every type that Heat ships. rules.go has
// what its handlers do besides, for the types that were checked against real Heat.
package schema

import (
	_ "embed"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

//go:embed types.jsonl
var table string

//go:embed constraints.txt
var customConstraints string

// CustomConstraints lists the names that Heat ships for custom_constraint.
func CustomConstraints() []string { return strings.Fields(customConstraints) }

// The types that Tenon knows more of than their schemas say.
const (
	None         = "OS::Heat::None"
	Group        = "OS::Heat::ResourceGroup"
	ScalingGroup = "OS::Heat::AutoScalingGroup"
	Chain        = "OS::Heat::ResourceChain"
)

// Type is a resource type.
type Type struct {
	Name string
	// Class is the same for two names of one type.
	Class string
	// Successor is the class that Heat takes as the same type under a newer name, or "".
	Successor string
	// Nests says that Heat makes a nested stack for the resource.
	Nests bool
	Status
	Properties, UpdatePolicy map[string]Property
	Attributes               []string
	// HasOtherAttributes says that get_attr takes more names than those, as it does for a group.
	HasOtherAttributes bool
	// TakesAnyProperties is set for OS::Heat::None, and for the retired types that Heat treats the same way.
	TakesAnyProperties bool
	// IsAdopted says that a cloud has given its own schema.
	IsAdopted bool
	// Snapshots says that the type takes the deletion policy Snapshot.
	Snapshots bool
	// HasUpdateHandler is false for a type that is replaced even if its schema allows an update.
	HasUpdateHandler bool
	// HasLiveState says that converge compares the resource with what its service holds.
	HasLiveState bool
	// Overrides lists the methods, as Class.method, with which the type departs from Heat's usual rule.
	Overrides []string
	// Uncached lists the attributes that Heat reads anew for every update.
	Uncached     []string
	translations []translation
	// Rule is nil unless the type was checked.
	Rule *Rule
}

// Status says how far Heat has gone in retiring a type or a property. It still takes one that is
// hidden, but its API does not show it.
type Status struct{ IsDeprecated, IsHidden bool }

func decodeStatus(fields *value.Map) Status {
	return Status{IsDeprecated: fields.Has("deprecated"), IsHidden: fields.Has("hidden")}
}

// Property is the schema of a property, or of a part of one.
type Property struct {
	Type                     string
	Default                  any
	UpdateAllowed, Immutable bool
	Status
	// IsUnimplemented marks a property of CloudFormation's that Heat refuses.
	IsRequired, IsUnimplemented bool
	// Constraints are written as those of a template's parameter are.
	Constraints []*value.Map
	// IsInCloud says that the cloud's own schema has the property.
	IsInCloud bool
	// Parts holds a mapping's fields, or a list's item under "*". It is nil if they may be anything.
	Parts map[string]Property
}

// Shipped returns the type that Heat ships under a name, or nil.
func Shipped(name string) *Type {
	start := strings.Index(table, `{"name":`+string(value.JSON(name))+`,"class"`)
	if start < 0 {
		return nil
	}
	line, _, _ := strings.Cut(table[start:], "\n")
	fields, _ := value.ParseMap([]byte(line)) // A test reads every line.
	return &Type{
		Name: name, Class: fields.Text("class"), Successor: fields.Text("successor"), Nests: fields.Has("nests"),
		Status: decodeStatus(fields), Snapshots: fields.Has("snapshots"), TakesAnyProperties: fields.Has("takes_any_properties"),
		Properties: decodeProperties(fields.Map("properties")), UpdatePolicy: decodeProperties(fields.Map("update_policy")),
		Attributes: value.Only[string](fields.List("attributes")), HasOtherAttributes: fields.Has("has_other_attributes"),
		HasUpdateHandler: fields.Has("has_update_handler"), HasLiveState: fields.Has("has_live_state"),
		Overrides: value.Only[string](fields.List("overrides")), Uncached: value.Only[string](fields.List("uncached")),
		translations: decodeTranslations(fields.Maps("translations")), Rule: rules()[name],
	}
}

// Names lists the types that Heat ships.
func Names() (names []string) {
	for line := range strings.Lines(table) {
		name, _, _ := strings.Cut(strings.TrimPrefix(line, `{"name":"`), `"`)
		names = append(names, name)
	}
	return names
}

// NameOfClass returns the name under which Heat ships a class, or "".
func NameOfClass(class string) string {
	before, _, isShipped := strings.Cut(table, `","class":`+string(value.JSON(class)))
	if !isShipped {
		return ""
	}
	return before[strings.LastIndex(before, `"`)+1:]
}

// Unshipped returns a type of which nothing is known but its name.
func Unshipped(name string) *Type {
	return &Type{Name: name, Class: name, Properties: map[string]Property{}, HasUpdateHandler: true, HasLiveState: true, HasOtherAttributes: true}
}

// IsShipped is false for a type that is known only from a cloud.
func (t *Type) IsShipped() bool { return t.Class != t.Name }

// Adopt takes the properties and attributes that a cloud gives for the type in place of the table's. The
// others stay, since a cloud leaves out the old names that it still accepts.
func (t *Type) Adopt(fromCloud *value.Map) {
	t.Properties = merged(t.Properties, decodeProperties(fromCloud.Map("properties")))
	t.Attributes = value.Distinct(slices.Concat(t.Attributes, fromCloud.Map("attributes").Keys()))
	t.IsAdopted, t.IsDeprecated = true, fromCloud.Map("support_status").Text("status") == "DEPRECATED"
}

func merged(shipped, fromCloud map[string]Property) map[string]Property {
	if fromCloud == nil {
		return nil
	} else if shipped == nil {
		shipped = map[string]Property{}
	}
	for name, property := range fromCloud {
		property.Parts, property.IsInCloud, property.Status = merged(shipped[name].Parts, property.Parts), true, shipped[name].Status
		shipped[name] = property
	}
	return shipped
}

func decodeProperties(all *value.Map) map[string]Property {
	if all == nil {
		return nil
	}
	properties := map[string]Property{}
	for _, name := range all.Keys() {
		fields := all.Map(name)
		properties[name] = Property{
			Type: fields.Text("type"), Default: fields.Get("default"), Parts: decodeProperties(fields.Map("schema")),
			UpdateAllowed: fields.Get("update_allowed") == true, Immutable: fields.Get("immutable") == true,
			IsRequired: fields.Get("required") == true, IsUnimplemented: fields.Has("unimplemented"),
			Status: decodeStatus(fields), Constraints: fields.Maps("constraints"),
		}
	}
	return properties
}

// Overridden tells whether the type has its own version of a method.
func (t *Type) Overridden(method string) bool {
	return slices.ContainsFunc(t.Overrides, func(override string) bool { return strings.HasSuffix(override, "."+method) })
}

// Resembling lists the shipped types whose properties are most like those that a cloud gives for another name.
func Resembling(properties *value.Map) (names []string) {
	best := 0.0
	for _, name := range Names() {
		shipped, shared := Shipped(name), 0
		for _, property := range properties.Keys() {
			if _, has := shipped.Properties[property]; has {
				shared++
			}
		}
		likeness := float64(shared+1) / float64(properties.Len()+len(shipped.Properties)-shared+1)
		if likeness > best {
			best, names = likeness, nil
		}
		if likeness == best && (shipped.Rule != nil || len(shipped.Properties) > 0) {
			names = append(names, name)
		}
	}
	return names
}
