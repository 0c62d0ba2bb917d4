package template

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/mask"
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

func (in Inputs) templates() []*value.Map {
	templates := []*value.Map{in.Top.Template}
	for _, file := range in.Files {
		if file.Template != nil {
			templates = append(templates, file.Template)
		}
	}
	return templates
}

// parameterTypes lists, by section and name, the types that a value is read as.
type parameterTypes map[string]map[string][]string

// types indexes the declarations. A default reaches every template.
func (in Inputs) types() parameterTypes {
	return parameterTypes{Parameters: typesIn(in.Top.Template), ParameterDefaults: typesIn(in.templates()...)}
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

// meaning spells a parameter's value so that two values with the same effect read alike.
func (types parameterTypes) meaning(section, name string, v any) string {
	var readings []any
	for _, kind := range types[section][name] {
		readings = append(readings, Typed(kind, v))
	}
	if readings == nil {
		readings = []any{v}
	}
	return string(value.JSON(value.Sorted(readings)))
}

// Typed returns what a parameter of the given type makes of v, or v itself if Heat would refuse it.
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

// hiddenNames lists the parameters that any template of any of the inputs hides.
func hiddenNames(all ...Inputs) map[string]bool {
	hidden := map[string]bool{}
	for _, in := range all {
		for _, template := range in.templates() {
			for _, name := range declarations(template).Keys() {
				if p, _ := declared(template, name); p.hidden {
					hidden[name] = true
				}
			}
		}
	}
	return hidden
}

// HideSecrets registers the value of each hidden parameter, wherever the inputs give one.
func HideSecrets(secrets *mask.Secrets, all ...Inputs) {
	hidden := hiddenNames(all...)
	hide := func(v any) {
		secrets.Add(v)
		secrets.Add(Typed("json", v))
	}
	overridden := map[string]bool{}
	for _, in := range all {
		types := in.types()
		for name := range hidden {
			for _, section := range parameterSections {
				v := in.Environment.Map(section).Get(name)
				overridden[name] = overridden[name] || v != nil
				hide(v)
				for _, kind := range types[section][name] {
					hide(Typed(kind, v))
				}
			}
		}
		for _, template := range in.templates() {
			mapSecrets(template, hidden, func(path string, v any) any {
				// An overridden default is never used, and is often a common word.
				if !overridden[path] {
					hide(v)
				}
				return v
			})
		}
	}
}

// mapSecrets copies a template with f applied to each secret written in it: a literal that a
// resource passes to a hidden parameter, or the default of one, whose path is the parameter's name.
func mapSecrets(template *value.Map, hidden map[string]bool, f func(path string, secret any) any) *value.Map {
	if len(hidden) == 0 {
		return template
	}
	mapped := mapProperties(template, "", func(path, name string, v any) any {
		if hidden[name] && v != nil && !looksUp.Match(value.JSON(v)) {
			return f(path, v)
		}
		return v
	}).(*value.Map)
	for _, name := range declarations(mapped).Keys() {
		fields := declarations(mapped).Map(name)
		for _, key := range []string{"default", "Default"} {
			if hidden[name] && fields.Get(key) != nil {
				fields.Set(key, f(name, fields.Get(key)))
			}
		}
	}
	return mapped
}

// looksUp finds a function that fetches a value from elsewhere, which makes what holds it no literal.
var looksUp = regexp.MustCompile(`\{"(get_\w+|Ref|Fn::GetAtt)": `)

// mapProperties copies v with f applied to each property of a resource, in a group's definition too.
func mapProperties(v any, path string, f func(path, name string, v any) any) any {
	m, isMap := v.(*value.Map)
	if !isMap {
		return v
	}
	mapped := value.MapOf()
	for key, inner := range m.All() {
		inner = mapProperties(inner, path+"/"+key, f)
		if strings.EqualFold(path[strings.LastIndex(path, "/")+1:], "properties") {
			inner = f(path+"/"+key, key, inner)
		}
		mapped.Set(key, inner)
	}
	return mapped
}

// MaskedTemplate returns the top template with the secrets that are written in it masked.
func (in Inputs) MaskedTemplate() *value.Map {
	return mapSecrets(in.Top.Template, hiddenNames(in), func(string, any) any { return mask.Stars })
}
