package softwareconfig

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
)

// A config that Tenon made has this key among its options, with the format as its value.
const (
	mark   = "tenon_format"
	format = value.Number("1")
)

// Stored is a software config in Heat.
type Stored struct {
	ID string
	// Config is in the form that Definition.Load gives.
	Config *value.Map
	// Ours says that Tenon made it.
	Ours bool

	derived bool
}

// Marked is the request that stores a config as Tenon's.
func Marked(name string, config *value.Map) *value.Map {
	body, options := config.Clone(), config.Map("options").Clone()
	options.Set(mark, format)
	body.Set("options", options)
	body.Set("name", name)
	return body
}

func stored(fields *value.Map) (*Stored, error) {
	options := fields.Map("options").Clone()
	options.Delete(mark)
	s := &Stored{ID: fields.Text("id"), Config: value.MapOf(
		"group", fields.Text("group"), "config", fields.Get("config"),
		"inputs", value.ListOf(fields.List("inputs")), "outputs", value.ListOf(fields.List("outputs")), "options", options,
	)}
	// The copy that Heat derives for a server has its source's name and options, and values in its inputs.
	s.derived = slices.ContainsFunc(fields.Maps("inputs"), func(input *value.Map) bool { return input.Has("value") })
	s.Ours = fields.Map("options").Has(mark) && !s.derived
	if s.Ours && fields.Map("options").Get(mark) != format {
		return nil, fmt.Errorf("config %s was made by a later Tenon; upgrade this one", s.ID)
	}
	return s, nil
}

// Named reads the configs of a name, newest first, less those that Heat derived for a server.
func Named(ctx context.Context, client *heatapi.Client, name string) ([]*Stored, error) {
	ids, err := client.ConfigIDs(ctx, name)
	if err != nil {
		return nil, err
	}
	configs := make([]*Stored, len(ids))
	err = transport.Each(ids, func(i int, id string) (err error) { configs[i], err = byID(ctx, client, id); return err })
	return slices.DeleteFunc(configs, func(s *Stored) bool { return s == nil || s.derived }), err
}

func byID(ctx context.Context, client *heatapi.Client, id string) (*Stored, error) {
	fields, err := client.Config(ctx, id)
	if fields == nil {
		return nil, err
	}
	return stored(fields)
}

// Find reads the config that a user means by a name or an id: Tenon's newest of that name, or else
// the only one. It returns nil if there is none.
func Find(ctx context.Context, client *heatapi.Client, nameOrID string) (*Stored, error) {
	if heatapi.IsID(nameOrID) {
		return byID(ctx, client, nameOrID)
	}
	configs, err := Named(ctx, client, nameOrID)
	if err != nil || len(configs) == 0 {
		return nil, err
	}
	var ids []string
	for _, config := range configs {
		if config.Ours || len(configs) == 1 {
			return config, nil
		}
		ids = append(ids, config.ID)
	}
	return nil, fmt.Errorf("several configs are called %s; give one of their ids: %s", nameOrID, strings.Join(ids, ", "))
}
