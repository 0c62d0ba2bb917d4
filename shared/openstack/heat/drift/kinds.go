package drift

import (
	"slices"
	"strings"
	"sync"

	"tenon/shared/openstack/cloudapi"
)

// kind says how to check a type of resource. A declared property that is neither compared nor ignored is unchecked.
type kind struct {
	name string
	// collection has the resource under its physical id. A resource that only joins others has link instead,
	// which finds out whether they are still joined.
	collection cloudapi.Collection
	link       func(*check)
	// onFound checks what no property declares. onMissing says how to repair a resource that was not found, or
	// leaves it unchecked. Both may be nil.
	onFound, onMissing func(*check)
	// hasNameAsID says that a new one has the id of the old one.
	hasNameAsID bool
	compared    []property
	// ignored names the properties that the service does not let change, and those that only act on a create or an update.
	ignored string
	// uses names the properties that are not compared, but whose values a check needs.
	uses string
}

type property struct {
	name    string
	compare comparison
	// takesEmpty says that empty text is a value.
	takesEmpty bool
}

// comparison compares a property's declared value with the live object.
type comparison func(c *check, declared any)

func compared(name string, compare comparison) property {
	return property{name: name, compare: compare}
}

// kinds is in the order in which they are repaired, so that what one needs is there before it.
var kinds = sync.OnceValue(func() []*kind {
	return []*kind{
		network, subnet, securityGroup, securityGroupRule, router, routerInterface, port,
		keyPair, serverGroup, volume, server, volumeAttachment, floatingIP, floatingIPAssociation,
	}
})

// kindCalled returns nil for a type that is not covered.
func kindCalled(name string) *kind {
	if i := slices.IndexFunc(kinds(), func(k *kind) bool { return k.name == name }); i >= 0 {
		return kinds()[i]
	}
	return nil
}

// comparedProperties returns nil for a type that is not covered.
func comparedProperties(name string) []string {
	k := kindCalled(name)
	if k == nil {
		return nil
	}
	names := append([]string{}, strings.Fields(k.uses)...)
	for _, p := range k.compared {
		names = append(names, p.name)
	}
	return names
}

func (k *kind) knows(name string) bool {
	return slices.Contains(strings.Fields(k.ignored+" "+k.uses), name) || slices.ContainsFunc(k.compared, func(p property) bool { return p.name == name })
}
