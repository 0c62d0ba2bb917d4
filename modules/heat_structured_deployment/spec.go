package heatstructureddeployment

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/softwareconfig"
)

// spec is the whole deployment, except for its secrets' values. It is stored as one parameter of the
// stack, where Heat never evaluates its keys as functions. Its fields are nil if there is no deployment.
type spec struct{ *fields }

type fields = value.Map

// newSpec returns the spec, and the secret inputs' values.
func newSpec(o *options, servers *value.Map, config *heatapi.Config) (spec, *value.Map, error) {
	if _, isMapping := config.Content.(*value.Map); !isMapping {
		return spec{}, nil, fmt.Errorf("config %s holds %s; a structured deployment needs a mapping", o.config.reference, value.Kind(config.Content))
	}
	if o.batchPause > 0 && o.batchSize == 0 {
		return spec{}, nil, errors.New("batch_pause needs batch_size")
	}
	values, secrets := o.inputValues.Clone(), value.MapOf()
	names, inputs := values.Keys(), []any{}
	for _, input := range value.Only[*value.Map](config.Inputs) {
		name, input := input.Text("name"), input.Clone()
		if slices.Contains(o.secretInputs, name) {
			// A secret's default is as secret as its value, so it is sent as a hidden parameter.
			secrets.Set(name, softwareconfig.DefaultOf(input))
			input.Delete("default")
		}
		names, inputs = append(names, name), append(inputs, input)
	}
	for _, name := range o.secretInputs {
		if !slices.Contains(names, name) {
			return spec{}, nil, fmt.Errorf("option secret_inputs: %w", option.Unknown("input", name, names))
		}
		if values.Has(name) {
			secrets.Set(name, values.Get(name))
			values.Delete(name)
		}
	}
	batches := []any{}
	if o.batchSize > 0 && o.batchSize < servers.Len() {
		for labels := range slices.Chunk(servers.Keys(), o.batchSize) {
			batches = append(batches, value.ListOf(labels))
		}
	}
	s := spec{softwareconfig.Fields(config)}
	s.Update(value.MapOf(
		"inputs", inputs,
		"input_values", values,
		"secret_inputs", value.ListOf(slices.Sorted(slices.Values(secrets.Keys()))),
		"input_key", o.inputKey,
		"input_values_validate", o.validation,
		"actions", value.ListOf(value.Distinct(o.actions)),
		"signal_transport", nilIfEmpty(o.signalTransport),
		"servers", servers,
		"batches", batches,
		"batch_pause", value.Float(o.batchPause),
	))
	return s, secrets, nil
}

func nilIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// batches lists the labels in the groups that are deployed together.
func (s spec) batches() [][]string {
	var batches [][]string
	for _, labels := range value.Only[[]any](s.List("batches")) {
		batches = append(batches, value.Only[string](labels))
	}
	if batches == nil {
		return [][]string{s.Map("servers").Keys()}
	}
	return batches
}

// round counts the changes that were deployed with pauses. A new deployment starts at 0.
func (s spec) round() int {
	stored, _ := s.Get("round").(value.Number)
	round, _ := strconv.Atoi(string(stored))
	return round
}

func (s spec) pauses() bool { return len(s.batches()) > 1 && s.Get("batch_pause") != value.Float(0) }

// deploysSameConfigAs tells whether a server that both specs list gets the same from each. It does not compare secrets.
func (s spec) deploysSameConfigAs(other spec) bool {
	for field, v := range s.All() {
		if !slices.Contains([]string{"servers", "batches", "batch_pause", "round"}, field) && !value.Equal(v, other.Get(field)) {
			return false
		}
	}
	return true
}

// specOf reads the spec that is stored in a stack, which may be nil.
func specOf(stack *heatapi.Stack) spec {
	if stack == nil {
		return spec{}
	}
	parsed, _ := value.ParseJSON([]byte(stack.Parameters.Text(specParameter))) // A damaged spec counts as none.
	stored, _ := parsed.(*value.Map)
	return spec{stored}
}
