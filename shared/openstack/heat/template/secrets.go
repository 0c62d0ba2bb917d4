package template

import (
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// hiddenNames lists the parameters that any template of any of the inputs hides.
func hiddenNames(all ...Inputs) map[string]bool {
	hidden := map[string]bool{}
	for _, in := range all {
		for _, template := range in.Templates() {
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
	hide := func(name string, v any) {
		secrets.AddQuotable(name, v)
		secrets.AddQuotable(name, Typed("json", v))
	}
	overridden := map[string]bool{}
	for _, in := range all {
		types := in.types()
		for name := range hidden {
			for _, section := range parameterSections {
				v := in.Environment.Map(section).Get(name)
				overridden[name] = overridden[name] || v != nil
				hide(name, v)
				for _, kind := range types[section][name] {
					hide(name, Typed(kind, v))
				}
			}
		}
		for _, template := range in.Templates() {
			mapSecrets(template, hidden, func(path string, v any) any {
				// An overridden default is never used, and is often a common word.
				if !overridden[path] {
					hide(path, v)
				}
				return v
			})
		}
	}
}

// MaskedTemplate returns the top template with the secrets that are written in it masked.
func (in Inputs) MaskedTemplate() *value.Map {
	return mapSecrets(in.Top.Template, hiddenNames(in), func(string, any) any { return mask.Stars })
}

// MaskedEnvironment returns the environment with the hidden values masked. Heat masks only the top template's.
// A nested stack inherits defaults that only the templates above it may hide, so all of those are masked.
func (in Inputs) MaskedEnvironment(isNested bool) *value.Map {
	masked, hidden := in.Environment.Clone(), hiddenNames(in)
	for _, section := range parameterSections {
		values, _ := mask.Pair(masked.Map(section), nil, func(name string) bool { return hidden[name] || isNested && section == ParameterDefaults })
		masked.Set(section, values)
	}
	return masked
}

// MaskedFiles returns the text of each of the user's files, with the secrets that are written in a template masked.
// A file that no template uses is masked whole: the client stores environment files, with their hidden values.
func (in Inputs) MaskedFiles() *value.Map {
	texts, hidden := in.FileTexts(), hiddenNames(in)
	texts.DeleteFunc(func(name string) bool { return strings.HasPrefix(name, OwnFilePrefix) })
	used := in.withoutUnusedFiles().Files
	for _, name := range texts.Keys() {
		file, isUsed := used[name]
		if !isUsed {
			texts.Set(name, mask.Stars)
		} else if masked := mapSecrets(file.Template, hidden, func(string, any) any { return mask.Stars }); file.Template != nil && !value.Equal(masked, file.Template) {
			texts.Set(name, string(value.JSON(masked)))
		}
	}
	return texts
}

// mapSecrets copies a template with f applied to each secret written in it. A secret is a literal that
// a resource passes to a hidden parameter, or a hidden parameter's default. For a default, the path
// is the parameter's name.
func mapSecrets(template *value.Map, hidden map[string]bool, f func(path string, secret any) any) *value.Map {
	if len(hidden) == 0 {
		return template
	}
	mapped := mapProperties(template, "", func(path, name string, v any) any {
		if hidden[name] && v != nil && !lookupFunction().Match(value.JSON(v)) {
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

// lookupFunction matches a function that reads a value from elsewhere. A value that contains one is
// not a literal.
var lookupFunction = lazy.Regexp(`\{"(get_\w+|Ref|Fn::GetAtt)": `)

// mapProperties copies v with f applied to each property of a resource, or of a member of a group or a chain.
func mapProperties(v any, path string, f func(path, name string, v any) any) any {
	m, isMap := v.(*value.Map)
	if !isMap {
		return v
	}
	mapped := value.MapOf()
	for key, inner := range m.All() {
		inner = mapProperties(inner, path+"/"+key, f)
		if parent := path[strings.LastIndex(path, "/")+1:]; strings.EqualFold(parent, "properties") || parent == "resource_properties" {
			inner = f(path+"/"+key, key, inner)
		}
		mapped.Set(key, inner)
	}
	return mapped
}
