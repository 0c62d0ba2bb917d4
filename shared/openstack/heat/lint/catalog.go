package lint

import "tenon/shared/openstack/heat/schema"

// Cloud gives a cloud's own resource types. Type is nil for one that the cloud does not show.
type Cloud interface {
	Type(name string) *schema.Type
	Names() []string
}

// Catalog finds each resource type once. The zero value has the types that Heat ships.
type Catalog struct {
	// Cloud, if set, gives the types instead. Only then is an unknown type sure not to exist.
	Cloud Cloud

	found map[string]*schema.Type
	names []string
}

// find returns nil for a name that is not known.
func (c *Catalog) find(name string) *schema.Type {
	if kind, isRead := c.found[name]; isRead {
		return kind
	} else if c.found == nil {
		c.found = map[string]*schema.Type{}
	}
	kind := schema.Shipped(name)
	if c.Cloud != nil {
		if offered := c.Cloud.Type(name); offered != nil || kind != nil && !kind.IsHidden { // A cloud accepts hidden types, but does not list them.
			kind = offered
		}
	}
	c.found[name] = kind
	return kind
}

func (c *Catalog) allNames() []string {
	if c.names == nil && c.Cloud != nil {
		c.names = c.Cloud.Names()
	} else if c.names == nil {
		c.names = schema.Names()
	}
	return c.names
}
