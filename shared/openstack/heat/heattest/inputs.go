package heattest

import (
	"cmp"
	"strings"

	"tenon/shared/base/value"
)

const stars = "******"

// inputs is what a stack was last given.
type inputs struct {
	template, environment, files *value.Map
	tags                         []string
	rollback                     bool
}

// with returns the inputs after a create or an update with this body.
func (in inputs) with(body *value.Map, partial bool) inputs {
	if !partial {
		in = inputs{rollback: in.rollback}
	}
	in.template, in.files = cmp.Or(body.Map("template"), in.template), in.files.Clone()
	in.files.Update(body.Map("files"))
	environment := value.MapOf("event_sinks", []any{})
	for _, name := range []string{"parameters", "parameter_defaults", "resource_registry"} {
		section := in.environment.Map(name).Clone()
		if name == "parameters" {
			for _, cleared := range value.Only[string](body.List("clear_parameters")) {
				section.Delete(cleared)
			}
		}
		section.Update(body.Map("environment").Map(name))
		environment.Set(name, section)
	}
	environment.Map("resource_registry").SetIf(!environment.Map("resource_registry").Has("resources"), "resources", value.MapOf())
	in.environment = environment
	if body.Has("tags") {
		in.tags = strings.Split(body.Text("tags"), ",")
	}
	if body.Has("disable_rollback") {
		in.rollback = body.Get("disable_rollback") == false
	}
	return in
}

func (in inputs) parameter(name string) any {
	for _, section := range []string{"parameters", "parameter_defaults"} {
		if given := in.environment.Map(section); given.Has(name) {
			return given.Get(name)
		}
	}
	return in.template.Map("parameters").Map(name).Get("default")
}

func (in inputs) isHidden(name string) bool {
	return in.template.Map("parameters").Map(name).Get("hidden") == true
}

// shownParameters has each value as text, and stars for a hidden one.
func (in inputs) shownParameters() *value.Map {
	shown := value.MapOf()
	for _, name := range in.template.Map("parameters").Keys() {
		text, isScalar := value.ScalarText(in.parameter(name))
		if in.isHidden(name) {
			text = stars
		} else if !isScalar {
			text = string(value.JSON(in.parameter(name)))
		}
		shown.Set(name, text)
	}
	return shown
}

func (in inputs) shownEnvironment() *value.Map {
	shown := in.environment.Clone()
	for _, name := range []string{"parameters", "parameter_defaults"} {
		section := shown.Map(name).Clone()
		for _, parameter := range section.Keys() {
			section.SetIf(in.isHidden(parameter), parameter, stars)
		}
		shown.Set(name, section)
	}
	return shown
}

func (in inputs) properties(resource string) *value.Map {
	properties, _ := in.resolve(in.template.Map("resources").Map(resource).Get("properties")).(*value.Map)
	return properties
}

// resolve evaluates get_param, and no other function.
func (in inputs) resolve(v any) any {
	call, _ := v.(*value.Map)
	if !call.Has("get_param") {
		return value.Rebuild(v, in.resolve)
	}
	path := value.Only[string](call.List("get_param"))
	if len(path) == 0 {
		return in.parameter(call.Text("get_param"))
	}
	found := in.parameter(path[0])
	for _, key := range path[1:] {
		within, _ := found.(*value.Map)
		found = within.Get(key)
	}
	return found
}
