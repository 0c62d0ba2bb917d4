package schema

import (
	"slices"

	"tenon/shared/base/value"
)

// translation is one way in which Heat rewrites a property before it compares it. With neither
// oldName nor resolves, the way is one that the table cannot describe.
type translation struct {
	// path leads to the property. It passes through lists without an index.
	path []string
	// oldName is another name for the property, at the same depth.
	oldName string
	// resolves is the kind of object whose name Heat turns into an id.
	resolves string
}

func decodeTranslations(all []*value.Map) (decoded []translation) {
	for _, fields := range all {
		decoded = append(decoded, translation{value.Only[string](fields.List("path")), fields.Text("old_name"), fields.Text("resolves")})
	}
	return decoded
}

func (t *Type) renamed(properties *value.Map) *value.Map {
	var renamed any = properties
	for _, rule := range t.translations {
		if rule.oldName != "" {
			parent, name := rule.path[:len(rule.path)-1], rule.path[len(rule.path)-1]
			renamed = rewriteAt(renamed, parent, func(holder any) any { return rename(holder, rule.oldName, name) })
		}
	}
	return renamed.(*value.Map)
}

func rename(holder any, oldName, name string) any {
	fields, _ := holder.(*value.Map)
	if !fields.Has(oldName) {
		return holder
	}
	renamed := fields.Clone()
	renamed.SetIf(fields.Get(oldName) != nil, name, fields.Get(oldName))
	renamed.Delete(oldName)
	return renamed
}

// rewriteAt copies v with f applied to each value at a path.
func rewriteAt(v any, path []string, f func(any) any) any {
	fields, _ := v.(*value.Map)
	switch _, isList := v.([]any); {
	case isList:
		return value.Rebuild(v, func(item any) any { return rewriteAt(item, path, f) })
	case len(path) == 0:
		return f(v)
	case fields.Has(path[0]):
		fields = fields.Clone()
		fields.Set(path[0], rewriteAt(fields.Get(path[0]), path[1:], f))
		return fields
	default:
		return v
	}
}

// MapNames copies a property's typed value, with f applied to each name or id that Heat resolves.
func (t *Type) MapNames(property string, v any, f func(kind, nameOrID string) any) any {
	for _, rule := range t.translations {
		if rule.resolves != "" && rule.path[0] == property {
			v = rewriteAt(v, rule.path[1:], func(leaf any) any {
				if text, _ := leaf.(string); text != "" {
					return f(rule.resolves, text)
				}
				return leaf
			})
		}
	}
	return v
}

// NamingProperties lists the properties in which Heat resolves a name.
func (t *Type) NamingProperties() (names []string) {
	for _, rule := range t.translations {
		if rule.resolves != "" && !slices.Contains(names, rule.path[0]) {
			names = append(names, rule.path[0])
		}
	}
	return names
}

// IsRewritten tells whether Heat rewrites a property in a way that Typed and MapNames do not.
func (t *Type) IsRewritten(property string) bool {
	return slices.ContainsFunc(t.translations, func(rule translation) bool {
		return rule.path[0] == property && rule.oldName == "" && rule.resolves == ""
	})
}

// OldName returns the earlier name of the property at a path, or "". The path passes through lists without an index.
func (t *Type) OldName(path []string) string {
	for _, rule := range t.translations {
		if rule.oldName != "" && slices.Equal(rule.path, path) {
			return rule.oldName
		}
	}
	return ""
}

// Resolves tells whether Heat turns a name into an id in the property at a path.
func (t *Type) Resolves(path []string) bool {
	return slices.ContainsFunc(t.translations, func(rule translation) bool { return rule.resolves != "" && slices.Equal(rule.path, path) })
}
