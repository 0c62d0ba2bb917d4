package sahara

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/openstack/lookup"
	"tenon/shared/openstack/sahara/saharaapi"
)

// given holds what a task says of some fields.
type given []*slot

// slot has a variable for each shape, of which its field uses one.
type slot struct {
	field
	text    *string
	flag    *bool
	count   *int
	set     []string
	configs *value.Map
	shares  []*value.Map
}

func (f field) name() string { return cmp.Or(f.option, f.api) }

func (g *given) declare(fields []field) option.Set {
	*g = nil
	var options option.Set
	for _, f := range fields {
		s := &slot{field: f}
		o := option.Option{Name: f.name(), Help: f.help}
		o.Into = map[shape]any{text: &s.text, flag: &s.flag, count: &s.count, set: &s.set, configs: &s.configs, shares: &s.shares}[f.shape]
		if f.option != "" {
			o.Aliases = []string{f.api}
		}
		*g, options = append(*g, s), append(options, o)
	}
	return options
}

// values returns the fields that were given, under the API's names.
func (g given) values() *value.Map {
	values := value.MapOf()
	for _, s := range g {
		switch {
		case s.text != nil:
			values.Set(s.api, *s.text)
		case s.flag != nil:
			values.Set(s.api, *s.flag)
		case s.count != nil:
			values.Set(s.api, value.Int(*s.count))
		case s.set != nil:
			values.Set(s.api, value.ListOf(s.set))
		case s.configs != nil:
			values.Set(s.api, s.configs)
		case s.shares != nil:
			values.Set(s.api, value.ListOf(s.shares))
		}
	}
	return values
}

// plain reduces the spellings of a value to one: Sahara keeps null, "", [] and {} apart, and order too.
func (f field) plain(v any) any {
	switch f.shape {
	case flag:
		return v == true
	case count:
		return cmp.Or[any](v, value.Int(0))
	case set, shares:
		list, _ := v.([]any)
		encoded := func(item any) string { return string(value.JSON(value.Sorted(item))) }
		sorted := slices.SortedFunc(slices.Values(list), func(a, b any) int { return cmp.Compare(encoded(a), encoded(b)) })
		return append([]any{}, slices.CompactFunc(sorted, value.Equal)...)
	case configs:
		all, _ := v.(*value.Map)
		filled := value.MapOf()
		for service, settings := range all.All() {
			if !value.Equal(settings, value.MapOf()) {
				filled.Set(service, settings)
			}
		}
		return filled
	default:
		return cmp.Or[any](v, "")
	}
}

func (f field) same(a, b any) bool { return value.Equal(f.plain(a), f.plain(b)) }

// forSahara spells an empty value in the one way that Sahara's schema takes for the field.
func (f field) forSahara(v any) any {
	if v = f.plain(v); v == "" && !saharaapi.NeedsV2(f.api) || f.api == "volumes_size" && v == value.Int(0) {
		return nil
	}
	return v
}

// translate applies a directory's translation to each name or id in a value.
func (f field) translate(ctx context.Context, v any, to func(context.Context, *lookup.Kind, string) (string, error)) (any, error) {
	var failure error
	var one func(v any) any
	one = func(v any) any {
		nameOrID, isText := v.(string)
		if !isText {
			return value.Rebuild(v, one)
		}
		if f.names == nil || nameOrID == "" || failure != nil {
			return v
		}
		nameOrID, failure = to(ctx, f.names, nameOrID)
		return nameOrID
	}
	if v = one(f.plain(v)); failure != nil {
		return nil, fmt.Errorf("option %s: %w", f.name(), failure)
	}
	return f.plain(v), nil
}

var secretSetting = regexp.MustCompile(`(?i)password|secret`)

// masked hides the settings whose names say that they are secret, on both sides of a change.
func (f field) masked(old, wanted any, secrets *mask.Secrets) (any, any) {
	if f.shape != configs {
		return old, wanted
	}
	before, after := old.(*value.Map).Clone(), wanted.(*value.Map).Clone()
	for _, service := range slices.Concat(before.Keys(), after.Keys()) {
		was, is := old.(*value.Map).Map(service), wanted.(*value.Map).Map(service)
		maskedWas, maskedIs := mask.Pair(was, is, func(name string) bool {
			if secretSetting.MatchString(name) {
				secrets.Add([]any{was.Get(name), is.Get(name)})
			}
			return secretSetting.MatchString(name)
		})
		if was != nil {
			before.Set(service, maskedWas)
		}
		if is != nil {
			after.Set(service, maskedIs)
		}
	}
	return before, after
}

// hideSecrets registers the secret settings among an object's fields.
func hideSecrets(fields []field, object *value.Map, secrets *mask.Secrets) {
	for _, f := range fields {
		f.masked(f.plain(nil), f.plain(object.Get(f.api)), secrets)
	}
}
