package softwareconfig

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
)

// A config that Tenon made has this key among its options, with the format as its value.
const (
	formatKey = "tenon_format"
	format    = value.Number("1")
)

// Stored is a software config in Heat.
type Stored struct {
	// Config lacks Tenon's mark among its options.
	heatapi.Config
	// Managed says that Tenon made it.
	Managed bool

	// derived says that it is the copy that Heat made of a config for one server.
	derived bool
}

// Fields is a config without its name and id, under Heat's keys. It is the form in which configs are
// compared and shown in a diff.
func Fields(config *heatapi.Config) *value.Map {
	return value.MapOf(
		"group", config.Group, "config", config.Content,
		"inputs", value.ListOf(config.Inputs), "outputs", value.ListOf(config.Outputs), "options", config.Options,
	)
}

// Create stores a config under a name, marked as made by Tenon. It returns the id.
func Create(ctx context.Context, client *heatapi.Client, name string, config heatapi.Config) (string, error) {
	config.Name, config.Options = name, config.Options.Clone()
	config.Options.Set(formatKey, format)
	return client.CreateConfig(ctx, config)
}

func newStored(config *heatapi.Config) (*Stored, error) {
	s := &Stored{Config: *config}
	s.Options = config.Options.Clone()
	s.Options.Delete(formatKey)
	// The copy that Heat derives for a server has its source's name and options, and values in its inputs.
	s.derived = slices.ContainsFunc(value.Only[*value.Map](config.Inputs), func(input *value.Map) bool { return input.Has("value") })
	s.Managed = config.Options.Has(formatKey) && !s.derived
	if s.Managed && config.Options.Get(formatKey) != format {
		return nil, fmt.Errorf("config %s was made by a later Tenon; upgrade the Tenon that runs this task", s.ID)
	}
	return s, nil
}

// ListByName reads the configs of a name, newest first, except those that Heat derived for a server.
func ListByName(ctx context.Context, client *heatapi.Client, name string) ([]*Stored, error) {
	ids, err := client.ConfigIDs(ctx, name)
	if err != nil {
		return nil, err
	}
	configs := make([]*Stored, len(ids))
	err = parallel.Each(ctx, ids, func(ctx context.Context, i int, id string) (err error) {
		configs[i], err = byID(ctx, client, id)
		return err
	})
	return slices.DeleteFunc(configs, func(s *Stored) bool { return s == nil || s.derived }), err
}

func byID(ctx context.Context, client *heatapi.Client, id string) (*Stored, error) {
	config, err := client.Config(ctx, id)
	if config == nil {
		return nil, err
	}
	return newStored(config)
}

// Find reads the config that a user means by a name or an id: Tenon's newest of that name, or else
// the only one. It returns nil if there is none.
func Find(ctx context.Context, client *heatapi.Client, nameOrID string) (*Stored, error) {
	if heatapi.IsID(nameOrID) {
		return byID(ctx, client, nameOrID)
	}
	configs, err := ListByName(ctx, client, nameOrID)
	if err != nil || len(configs) == 0 {
		return nil, err
	}
	var ids []string
	for _, config := range configs {
		if config.Managed || len(configs) == 1 {
			return config, nil
		}
		ids = append(ids, config.ID)
	}
	return nil, fmt.Errorf("several configs are called %s; give one of their ids: %s", nameOrID, strings.Join(ids, ", "))
}
