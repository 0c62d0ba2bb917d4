package template

import (
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
)

// Public lists the wanted inputs by the names that users know, such as parameters.flavor, with no secret in them.
// A secret that the stack already has is shown as stars. A new or changed one is shown as a placeholder.
func (c *Comparison) Public() *value.Map {
	public := value.MapOf()
	_, top := c.maskFiles(c.Stored.Top, c.Wanted.Top)
	public.Set("template", top)
	for _, name := range slices.Sorted(maps.Keys(c.Wanted.Files)) {
		_, file := c.maskFiles(c.Stored.Files[name], c.Wanted.Files[name])
		public.Set("files."+name, file)
	}
	environment := normalize(c.Wanted.Environment)
	for _, section := range parameterSections {
		for name, v := range environment.Map(section).All() {
			switch {
			case !c.isSecret(section, name):
			case value.Equal(c.Stored.Environment.Map(section).Get(name), v):
				v = mask.Stars
			default:
				v = placeholder.Any
			}
			public.Set(section+"."+name, v)
		}
	}
	public.Set(Registry, environment.Get(Registry))
	public.Set(EventSinks, environment.Get(EventSinks))
	return public
}

// Public returns stored inputs with no secret in them.
func (in Inputs) Public() *value.Map {
	in.Files = maps.Clone(in.Files)
	maps.DeleteFunc(in.Files, func(name string, _ File) bool { return strings.HasPrefix(name, OwnFilePrefix) })
	return Compare(Inputs{}, in).Public()
}

// OwnFilePrefix starts the name of a stored file that is Tenon's own record, and not an input.
const OwnFilePrefix = "tenon:"
