// Package template reads Heat templates, environments and the files that they refer to. It compares
// them with what Heat has stored. It does not talk to Heat.
package template

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/value"
)

// The sections of an environment.
const (
	Parameters        = "parameters"
	ParameterDefaults = "parameter_defaults"
	Registry          = "resource_registry"
	EventSinks        = "event_sinks"
	encryptedNames    = "encrypted_param_names"
	mergeStrategies   = "parameter_merge_strategies"
)

var (
	parameterSections = []string{Parameters, ParameterDefaults}
	versionKeys       = []string{"heat_template_version", "HeatTemplateFormatVersion", "AWSTemplateFormatVersion"}

	errNoVersion = errors.New("no format version; start the template with a line such as heat_template_version: 2018-08-31")
)

// Inputs is everything that defines a stack. Each reference in it is a key of Files.
type Inputs struct {
	// Name is the top template's name, for messages.
	Name        string
	Top         File
	Environment *value.Map
	Files       map[string]File
	// taskParameters names the task's own parameters, including null ones, which Environment omits.
	taskParameters []string
	// layers holds what was merged into Environment, in order, for EnvironmentPlace.
	layers []layer
}

// Stored makes Inputs from what Heat returns.
func Stored(template, environment, files *value.Map) Inputs {
	in := Inputs{Top: File{Template: template}, Environment: normalize(environment), Files: map[string]File{}}
	var expanded expandedSize
	for _, name := range files.Keys() {
		file := File{Text: files.Text(name)}
		if expanded.check() == nil { // Past the limit, files stay text, and so differ from any wanted template.
			parsed, err := parseTemplate([]byte(file.Text))
			if expanded.add(parsed, err); err == nil { // A file that is not a template stays text.
				file.Template = parsed
			}
		}
		in.Files[name] = file
	}
	return in
}

// FileTexts returns the files in the form that is sent to Heat.
func (in Inputs) FileTexts() *value.Map {
	texts := value.MapOf()
	for _, name := range slices.Sorted(maps.Keys(in.Files)) {
		texts.Set(name, in.Files[name].Content())
	}
	return texts
}

// TypeNames lists the types that the templates and the registry mention, in no order.
func (in Inputs) TypeNames() (names []string) {
	for _, template := range in.Templates() {
		mapLeaves(template, "", func(_, key string, leaf any) any {
			if name, isText := leaf.(string); isText && (key == "type" || key == "Type") {
				names = append(names, name)
			}
			return leaf
		})
	}
	mapLeaves(in.Environment.Map(Registry), "", func(_, from string, to any) any {
		names = append(names, from, fmt.Sprint(to))
		return to
	})
	return names
}

// Templates lists the top template and all the nested ones.
func (in Inputs) Templates() []*value.Map {
	templates := []*value.Map{in.Top.Template}
	for _, file := range in.Files {
		if file.Template != nil {
			templates = append(templates, file.Template)
		}
	}
	return templates
}
