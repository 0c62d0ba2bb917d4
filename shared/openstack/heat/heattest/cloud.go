package heattest

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"sync"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/cloudapi"
)

// Cloud is a cloudapi.Cloud in memory. It records a write, and does not carry it out.
type Cloud struct {
	// Objects holds a list under each collection's key. Reading a collection that it lacks fails.
	Objects *value.Map
	// OnWrite may be nil.
	OnWrite func(cloudapi.Write) error

	mutex sync.Mutex
	// Reads and Writes describe the requests so far.
	Reads, Writes []string
}

// List filters as Neutron does.
func (c *Cloud) List(_ context.Context, of cloudapi.Collection, filter url.Values) ([]*value.Map, error) {
	objects, err := c.read(of.ListPath, of.ListKey)
	for field, values := range filter {
		objects = slices.DeleteFunc(objects, func(object *value.Map) bool { return !slices.Contains(values, object.Text(field)) })
	}
	return objects, err
}

// Get finds an object by its id.
func (c *Cloud) Get(_ context.Context, of cloudapi.Collection, id string) (*value.Map, error) {
	objects, err := c.read(of.Address(id), of.Key+"s")
	if i := slices.IndexFunc(objects, func(object *value.Map) bool { return object.Text("id") == id }); i >= 0 {
		return objects[i], nil
	}
	return nil, err
}

func (c *Cloud) read(path, key string) ([]*value.Map, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.Reads = append(c.Reads, path); !c.Objects.Has(key) {
		return nil, fmt.Errorf("the service refuses to show %s", key)
	}
	return c.Objects.Maps(key), nil
}

// Write is refused unless the engine is applying a plan.
func (c *Cloud) Write(ctx context.Context, w cloudapi.Write) error {
	if !transport.MayWrite(ctx) {
		return transport.ErrReadOnly
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.Writes = append(c.Writes, fmt.Sprintf("%s %s %s", w.Method, w.Path, value.JSON(w.Body))); c.OnWrite == nil {
		return nil
	}
	return c.OnWrite(w)
}

// ProjectID is Project.
func (*Cloud) ProjectID() string { return Project }

// UserName is that of every stack's owner.
func (*Cloud) UserName(context.Context) (string, error) { return "user", nil }
