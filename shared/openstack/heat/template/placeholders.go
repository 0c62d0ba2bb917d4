package template

import (
	"cmp"
	"slices"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// HasPlaceholders tells whether some of the inputs are not known yet.
func (in Inputs) HasPlaceholders() bool {
	return placeholder.In(in.Top.Template) || placeholder.In(in.Environment)
}

// MapPlaceholders returns the inputs with f applied to each parameter, property, metadata and output that has a
// placeholder anywhere in it. Even the shape of such a value is not known.
func (in Inputs) MapPlaceholders(f func(v any) any) Inputs {
	if !in.HasPlaceholders() {
		return in
	}
	in.Environment = in.Environment.Clone()
	for _, section := range parameterSections {
		in.Environment = mapAt(in.Environment, f, section, everyKey).(*value.Map)
	}
	for _, path := range [][]string{
		{"resources", everyKey, "properties", everyKey},
		{"resources", everyKey, "metadata"},
		{"outputs", everyKey, "value"},
		{"parameters", everyKey, "default"},
	} {
		in.Top.Template = mapAt(in.Top.Template, f, path...).(*value.Map)
	}
	return in
}

const everyKey = "*"

func mapAt(v any, f func(any) any, path ...string) any {
	if !placeholder.In(v) {
		return v
	} else if len(path) == 0 {
		return f(v)
	}
	mapping, isMap := v.(*value.Map)
	if !isMap {
		return v
	}
	mapping = mapping.Clone()
	for key, inner := range mapping.All() {
		mapping.SetIf(path[0] == everyKey || path[0] == key, key, mapAt(inner, f, path[1:]...))
	}
	return mapping
}

// checkPlaceholders returns a placeholder.Error for one that is where a plan needs the value, as in a type.
func (in Inputs) checkPlaceholders() error {
	rest := in.MapPlaceholders(func(any) any { return nil })
	return cmp.Or(placeholder.Check("the template", rest.Top.Template), placeholder.Check("the environment", rest.Environment))
}

// WithoutUnknownParameters leaves out the values that are not known yet.
func WithoutUnknownParameters(environment *value.Map) *value.Map {
	environment = environment.Clone()
	for _, section := range parameterSections {
		known := environment.Map(section).Clone()
		known.DeleteFunc(func(name string) bool { return placeholder.In(known.Get(name)) })
		environment.Set(section, known)
	}
	return environment
}

// KnownParameters returns a template that has nothing but the parameters whose values are known, and their environment.
func KnownParameters(top, environment *value.Map) (reduced, given *value.Map) {
	declared := top.Map("parameters").Clone()
	declared.DeleteFunc(func(name string) bool {
		return placeholder.In([]any{declared.Get(name), environment.Map(Parameters).Get(name), environment.Map(ParameterDefaults).Get(name)})
	})
	given = value.MapOf()
	for _, section := range parameterSections {
		values := environment.Map(section).Clone()
		values.DeleteFunc(func(name string) bool { return !declared.Has(name) })
		given.Set(section, values)
	}
	return value.MapOf(versionKeys[0], top.Get(versionKeys[0]), "parameters", declared), given
}

// WithParameters returns the inputs with more of the task's own parameters.
func (in Inputs) WithParameters(parameters *value.Map) Inputs {
	in.Environment = in.Environment.Clone()
	in.Environment.Set(Parameters, overriding(in.Environment.Map(Parameters), parameters))
	in.taskParameters = slices.Concat(in.taskParameters, parameters.Keys())
	return in
}
