package heatstructureddeployment

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/softwareconfig"
)

const maxServerID = 36

type options struct {
	connection  connector
	name, state string
	config      *configOption
	server      string
	servers     any

	inputValues                           *value.Map
	secretInputs, actions                 []string
	inputKey, validation, signalTransport string

	batchSize, timeoutSeconds, waitSeconds int
	batchPause                             float64
	wait                                   bool
}

// configOption is a config's definition or, written as a string, the name or id of a stored one.
type configOption struct {
	softwareconfig.Definition
	reference string
}

// Expand keeps the string, and leaves the definition empty.
func (c *configOption) Expand(nameOrID string) (*value.Map, error) {
	c.reference = nameOrID
	return nil, nil
}

func (o *options) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &o.name, Required: true, AlsoFor: option.EveryState, Help: "The deployment's name, and its stack's. A server applies its configs in the order of these names."},
		{Name: "state", Into: &o.state, Default: "present", Choices: []string{"present", "absent"}, Help: "Whether the deployment should exist."},
		{Name: "config", Into: &o.config, Help: "The name or id of a config, or its definition. The deployment keeps a copy of its own."},
		{Name: "server", Into: &o.server, AlsoFor: option.EveryState, Help: "The id of the one server."},
		{
			Name: "servers", Into: &o.servers, AlsoFor: option.EveryState,
			Help: "A mapping of labels to servers' ids, or a list of ids, which are then their own labels. With `state: absent`, " +
				"naming only some of the deployment's servers is an error.",
		},
		{Name: "input_values", Into: &o.inputValues, Help: "The inputs' values."},
		{Name: "secret_inputs", Into: &o.secretInputs, Help: "The inputs whose values are masked in all output, and hidden in the stack."},
		{Name: "input_key", Into: &o.inputKey, Default: "get_input", Help: "The key that marks a place for an input's value in the config."},
		{
			Name: "input_values_validate", Into: &o.validation, Default: "LAX", Choices: []string{"LAX", "STRICT"},
			Help: "What an input that is neither declared nor given means: null, or an error before anything is written.",
		},
		{
			Name: "actions", Into: &o.actions, Default: []any{"CREATE", "UPDATE"},
			Choices: []string{"CREATE", "UPDATE", "DELETE", "SUSPEND", "RESUME"}, Help: "The occasions on which servers apply the config.",
		},
		{
			Name: "signal_transport", Into: &o.signalTransport,
			Choices: []string{"CFN_SIGNAL", "TEMP_URL_SIGNAL", "HEAT_SIGNAL", "ZAQAR_SIGNAL", "NO_SIGNAL"},
			Help:    "How servers answer. Omitted, it is the cloud's default.",
		},
		{Name: "batch_size", Into: &o.batchSize, Min: 1, Help: "How many servers at a time, in the order given. Omitted, all at once."},
		{Name: "batch_pause", Into: &o.batchPause, Help: "Seconds between two batches."},
		{Name: "wait", Into: &o.wait, Default: true, AlsoFor: option.EveryState, Help: "Wait for the servers. If not, the same task run with `wait` joins in later."},
		{Name: "timeout", Into: &o.timeoutSeconds, Default: 3600, Min: 1, AlsoFor: option.EveryState, Help: "How many seconds to wait for all the servers. From 60 on it is also Heat's limit for them."},
		{Name: "wait_timeout", Into: &o.waitSeconds, Min: 1, AlsoFor: option.EveryState, Help: "How many seconds to wait, in place of `timeout`, which then is only Heat's limit."},
	}, o.connection.Options()...)
}

// serversByLabel returns the servers' ids by label, in the order given.
func (o *options) serversByLabel() (*value.Map, error) {
	if (o.server == "") == (o.servers == nil || o.servers == "") {
		return nil, errors.New("give either server or servers")
	}
	given, isMap := o.servers.(*value.Map)
	if !isMap {
		ids := []any{o.server}
		if o.server == "" {
			var err error
			if ids, err = option.List(o.servers); err != nil {
				return nil, fmt.Errorf("option servers: %w", err)
			}
		}
		given = value.MapOf()
		for _, id := range ids {
			label, _ := value.ScalarText(id)
			given.Set(label, id)
		}
	}
	servers := value.MapOf()
	for label, v := range given.All() {
		id, _ := value.ScalarText(v)
		if id == "" {
			return nil, fmt.Errorf("option servers: expected a server's id for %q, got %s", label, describeKind(v))
		}
		if utf8.RuneCountInString(id) > maxServerID {
			return nil, fmt.Errorf("option servers: Heat stores a server's id in %d characters, and %q has more", maxServerID, id)
		}
		servers.Set(label, id)
	}
	return servers, nil
}

func describeKind(v any) string {
	if v == "" {
		return "empty text"
	}
	return value.Kind(v)
}
