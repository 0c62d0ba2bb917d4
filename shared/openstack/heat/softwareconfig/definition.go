// Package softwareconfig describes a structured software config, and finds the ones that Heat holds.
package softwareconfig

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"tenon/shared/base/files"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/heatapi"
)

// Definition is the options that make up a config.
type Definition struct {
	group   string
	config  any
	inputs  []input
	outputs []output
	options *value.Map
}

// Options declares a config's parts.
func (d *Definition) Options() option.Set {
	return option.Set{
		{Name: "group", Into: &d.group, Default: "Heat::Ungrouped", Help: "The hook on the server that applies the config."},
		{Name: "config", Into: &d.config, Help: "The content: a mapping, or a YAML or JSON file that holds one."},
		{Name: "inputs", Into: &d.inputs, Help: "The inputs that it declares, each a name or a mapping."},
		{Name: "outputs", Into: &d.outputs, Help: "The outputs that a server may send back, each a name or a mapping."},
		{Name: "options", Into: &d.options, Help: "Settings for the hook."},
	}
}

// variable is what inputs and outputs have in common.
type variable struct{ name, kind, description string }

func (v *variable) options() option.Set {
	return option.Set{
		{Name: "name", Into: &v.name, Required: true, Help: "Its name."},
		{
			Name: "type", Into: &v.kind, Default: "String", Help: "Its type.",
			Choices: []string{"String", "Number", "CommaDelimitedList", "Json", "Boolean"},
		},
		{Name: "description", Into: &v.description, Help: "What it is for."},
	}
}

// Expand reads a bare name.
func (*variable) Expand(name string) (*value.Map, error) { return value.MapOf("name", name), nil }

func (v *variable) fields() *value.Map {
	fields := value.MapOf("name", v.name, "type", v.kind)
	if v.description != "" {
		fields.Set("description", v.description)
	}
	return fields
}

type input struct {
	variable
	defaultValue    option.Verbatim
	replaceOnChange bool
}

func (i *input) Options() option.Set {
	return append(i.options(),
		option.Option{Name: "default", Into: &i.defaultValue, Help: "Its value when a deployment gives none."},
		option.Option{Name: "replace_on_change", Into: &i.replaceOnChange, Help: "Deploy afresh, as `CREATE`, when its value changes."},
	)
}

type output struct {
	variable
	isError bool
}

func (o *output) Options() option.Set {
	return append(o.options(), option.Option{Name: "error_output", Into: &o.isError, Help: "Fail the deployment if it is sent."})
}

// File names the file that the content comes from, or is "".
func (d *Definition) File() string {
	if name, isFile := d.config.(string); isFile {
		return files.Location(name).Base()
	}
	return ""
}

// Load returns the config as Heat would store it, without a name or an id.
func (d *Definition) Load(ctx context.Context, reader *files.Reader) (*heatapi.Config, error) {
	content, err := d.content(ctx, reader)
	if err != nil {
		return nil, fmt.Errorf("option config: %w", err)
	}
	inputs, outputs := []any{}, []any{}
	for _, in := range d.inputs {
		fields := in.fields()
		if in.defaultValue.Value != nil {
			defaultValue, ok := convert(in.kind, in.defaultValue.Value)
			if !ok {
				return nil, fmt.Errorf("input %s: its default is %s, which does not suit the type %s", in.name, value.Kind(in.defaultValue.Value), in.kind)
			}
			fields.Set("default", defaultValue)
		}
		if in.replaceOnChange {
			fields.Set("replace_on_change", true)
		}
		inputs = append(inputs, fields)
	}
	for _, out := range d.outputs {
		fields := out.fields()
		fields.Set("error_output", out.isError)
		outputs = append(outputs, fields)
	}
	config := &heatapi.Config{Group: d.group, Content: content, Inputs: inputs, Outputs: outputs, Options: d.options.Clone()}
	return config, cmp.Or(checkUniqueNames("inputs", inputs), checkUniqueNames("outputs", outputs))
}

func (d *Definition) content(ctx context.Context, reader *files.Reader) (*value.Map, error) {
	switch given := d.config.(type) {
	case *value.Map:
		return given, nil
	case string:
		location, data, err := reader.Open(ctx, given)
		if err != nil {
			return nil, err
		}
		content, err := value.ParseMap(data)
		if err == nil && content.Len() == 0 {
			err = errors.New("it is empty; for an empty config, give config: {}")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", location, err)
		}
		return content, nil
	default:
		return nil, fmt.Errorf("expected a mapping or a file, got %s", value.Kind(given))
	}
}

func checkUniqueNames(optionName string, variables []any) error {
	seen := map[string]bool{}
	for _, fields := range value.Only[*value.Map](variables) {
		name := fields.Text("name")
		if seen[name] {
			return fmt.Errorf("option %s: %s is declared twice", optionName, name)
		}
		seen[name] = true
	}
	return nil
}
