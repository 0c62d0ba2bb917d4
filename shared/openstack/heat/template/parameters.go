package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// parameter is a declaration in a HOT or CloudFormation template.
type parameter struct {
	kind   string
	hidden bool
}

var cloudFormationTypes = map[string]string{
	"String": "string", "Number": "number", "Boolean": "boolean", "Json": "json", "CommaDelimitedList": "comma_delimited_list",
}

func declarations(template *value.Map) *value.Map {
	return cmp.Or(template.Map("parameters"), template.Map("Parameters"))
}

func declared(template *value.Map, name string) (parameter, bool) {
	fields := declarations(template).Map(name)
	hidden, _ := value.Bool(cmp.Or(fields.Get("hidden"), fields.Get("NoEcho")))
	p := parameter{kind: cmp.Or(fields.Text("type"), cloudFormationTypes[fields.Text("Type")]), hidden: hidden}
	return p, fields != nil
}

// Declaration returns the type and the default that a template gives a parameter.
func Declaration(template *value.Map, name string) (kind string, fallback any, found bool) {
	p, found := declared(template, name)
	fields := declarations(template).Map(name)
	if fields.Has("Default") {
		return p.kind, fields.Get("Default"), found
	}
	return p.kind, fields.Get("default"), found
}

// IsHidden tells whether a template hides a parameter.
func IsHidden(template *value.Map, name string) bool {
	p, _ := declared(template, name)
	return p.hidden
}

// parameterTypes lists, by section and name, the types that a value is read as.
type parameterTypes map[string]map[string][]string

// types collects the declared types. The parameters section applies only to the top template, and
// parameter_defaults to every template.
func (in Inputs) types() parameterTypes {
	return parameterTypes{Parameters: typesIn(in.Top.Template), ParameterDefaults: typesIn(in.Templates()...)}
}

func typesIn(templates ...*value.Map) map[string][]string {
	types := map[string][]string{}
	for _, template := range templates {
		for _, name := range declarations(template).Keys() {
			if p, found := declared(template, name); found && !slices.Contains(types[name], p.kind) {
				types[name] = append(types[name], p.kind)
				slices.Sort(types[name])
			}
		}
	}
	return types
}

// canonical returns a parameter's value as text that is equal for any two values with the same effect.
func (types parameterTypes) canonical(section, name string, v any) string {
	var converted []any
	for _, kind := range types[section][name] {
		converted = append(converted, Typed(kind, v))
	}
	if converted == nil {
		converted = []any{v}
	}
	return string(value.JSON(value.Sorted(converted)))
}

// Typed converts v to a parameter's type as Heat does. It returns v unchanged if Heat would refuse it.
func Typed(kind string, v any) any {
	text, isText := v.(string)
	switch kind {
	case "string":
		return scalarAsText(v)
	case "number":
		if n, ok := value.ParseNumber(text); ok {
			return n
		}
	case "boolean":
		if truth, ok := value.Bool(v); ok {
			return truth
		}
	case "json":
		if parsed, err := value.ParseJSON([]byte(text)); err == nil {
			return parsed
		}
	case "comma_delimited_list":
		if isText && text == "" {
			return []any{}
		} else if isText {
			return value.ListOf(strings.Split(text, ","))
		}
		return value.Rebuild(v, scalarAsText)
	}
	return v
}

func scalarAsText(v any) any {
	if text, ok := value.ScalarText(v); ok {
		return text
	}
	return v
}

// Undeclared returns an error for a parameter, given or to be cleared, that the top template does
// not declare. Heat would silently ignore some of these.
func (in Inputs) Undeclared(top File, clear []string) error {
	declared := declarations(top.Template)
	for _, name := range slices.Concat(normalize(in.Environment).Map(Parameters).Keys(), in.taskParameters, clear) {
		if declared.Has(name) {
			continue
		}
		if before, _, joined := strings.Cut(name, ":"); joined { // The rest may be a password.
			return fmt.Errorf("parameter %s needs a space after its colon", before)
		}
		return option.Unknown("parameter", name, declared.Keys())
	}
	return nil
}
