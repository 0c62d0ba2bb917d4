// Package template reads Heat templates, environments and the files that they name, and compares what is
// wanted with what Heat has stored. It does not talk to Heat.
package template

import (
	"errors"
	"maps"
	"slices"
	"strings"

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
	// Name is the top template's, for people.
	Name        string
	Top         File
	Environment *value.Map
	Files       map[string]File
	// named lists the task's own parameters, with those that are null and so not in Environment.
	named []string
	// layers holds what was merged into Environment, in order, for EnvironmentPlace.
	layers []layer
}

// File is a template, or else text.
type File struct {
	Template *value.Map
	Text     string
	// trimmed is the template as the openstack client reads it, where that differs: the client strips
	// the end of the file, and with it the final newline of a block of text.
	trimmed *value.Map
	// source is nil unless the user wrote Template as text.
	source *value.SourceMap
}

// Stored makes Inputs of what Heat returns.
func Stored(template, environment, files *value.Map) Inputs {
	in := Inputs{Top: File{Template: template}, Environment: tidy(environment), Files: map[string]File{}}
	var expanded expansion
	for _, name := range files.Keys() {
		file := File{Text: files.Text(name)}
		if expanded.check() == nil { // Past the limit, files stay text, and so differ from any wanted template.
			var err error
			file.Template, err = parseTemplate([]byte(file.Text)) // Anything else is text.
			expanded.add(file.Template, err)
		}
		in.Files[name] = file
	}
	return in
}

// FileTexts returns the files as Heat takes them.
func (in Inputs) FileTexts() *value.Map {
	texts := value.MapOf()
	for _, name := range slices.Sorted(maps.Keys(in.Files)) {
		texts.Set(name, in.Files[name].Content())
	}
	return texts
}

// Content is the file as Heat takes it, and as get_file gives it.
func (f File) Content() string {
	if f.Template != nil {
		return string(value.JSON(f.Template))
	}
	return f.Text
}

func (f File) equal(other File) bool {
	if f.Template != nil && other.Template != nil {
		return value.Equal(f.Template, other.Template)
	}
	return f.Template == other.Template && f.Text == other.Text
}

// parseTemplate spares the parser files that cannot be templates.
func parseTemplate(data []byte) (*value.Map, error) {
	text, err := value.Decode(data)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(versionKeys, func(key string) bool { return strings.Contains(string(text), key) }) {
		return nil, errNoVersion
	}
	template, err := value.ParseMap(text)
	if err != nil {
		return nil, err
	}
	return template, checkVersion(template)
}

func checkVersion(template *value.Map) error {
	if !slices.ContainsFunc(versionKeys, template.Has) {
		return errNoVersion
	}
	return nil
}
