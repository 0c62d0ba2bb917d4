package sahara

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/lookup"
	"tenon/shared/openstack/sahara/saharaapi"
)

// valueType decides how users give a field's value, and how two values compare.
type valueType int

const (
	textType    valueType = iota // Null is "".
	boolType                     // Null is false.
	intType                      // Null is 0.
	setType                      // A list of text, in any order.
	configsType                  // Settings by service and then by name.
	sharesType                   // A list of mappings, in any order.
)

// Field is a field of a template that users can set. Its option, its comparison and its place in
// sahara_template_info's result all derive from this.
type Field struct {
	// Key is the field's name in API v2.
	Key string
	// option is the name that users type, if that is not Key.
	option    string
	valueType valueType
	// refersTo is the kind of object whose ids the field holds, if users may give names instead.
	refersTo *lookup.Kind
	// zeroIsNull says that Sahara's schema refuses 0.
	zeroIsNull bool
	help       string
}

// Option is the name that users type and see.
func (f Field) Option() string { return cmp.Or(f.option, f.Key) }

// IsBool tells whether the value is true or false.
func (f Field) IsBool() bool { return f.valueType == boolType }

// IsReference tells whether the field holds ids for which users may give names.
func (f Field) IsReference() bool { return f.refersTo != nil }

// IsEmpty tells whether a value means the same as null.
func (f Field) IsEmpty(v any) bool { return f.equal(v, nil) }

func (f Field) equal(a, b any) bool { return value.Equal(f.normalize(a), f.normalize(b)) }

// normalize gives one form to values that mean the same. Sahara stores null, "", [] and {} as they
// were sent, and lists in the order sent.
func (f Field) normalize(v any) any {
	switch f.valueType {
	case boolType:
		return v == true
	case intType:
		return cmp.Or[any](v, value.Int(0))
	case setType, sharesType:
		list, _ := v.([]any)
		encoded := func(item any) string { return string(value.JSON(value.Sorted(item))) }
		sorted := slices.SortedFunc(slices.Values(list), func(a, b any) int { return cmp.Compare(encoded(a), encoded(b)) })
		return append([]any{}, slices.CompactFunc(sorted, value.Equal)...)
	case configsType:
		services, _ := v.(*value.Map)
		nonEmpty := value.MapOf()
		for service, settings := range services.All() {
			nonEmpty.SetIf(!value.Equal(settings, value.MapOf()), service, settings)
		}
		return nonEmpty
	default:
		return cmp.Or[any](v, "")
	}
}

// Encode returns a value as a request has it. For each field, Sahara's schema accepts only one form
// of an empty value.
func (f Field) Encode(v any) any {
	v = f.normalize(v)
	if v == "" && !saharaapi.NeedsV2(f.Key) || v == value.Int(0) && f.zeroIsNull {
		return nil
	}
	return v
}

// Display returns a value as users see it: normalized, and with names in place of ids.
func (f Field) Display(ctx context.Context, directory Directory, v any) (any, error) {
	return f.translate(ctx, directory.Canonical, v)
}

// translate normalizes a value, and replaces each name or id in it with what lookUp returns.
func (f Field) translate(ctx context.Context, lookUp func(context.Context, *lookup.Kind, string) (string, error), v any) (any, error) {
	v = f.normalize(v)
	if !f.IsReference() {
		return v, nil
	}
	var err error
	translateOne := func(item any) any {
		if nameOrID, _ := item.(string); nameOrID != "" && err == nil {
			item, err = lookUp(ctx, f.refersTo, nameOrID)
		}
		return item
	}
	if f.valueType == setType {
		v = value.Rebuild(v, translateOne)
	} else {
		v = translateOne(v)
	}
	if err != nil {
		return nil, fmt.Errorf("option %s: %w", f.Option(), err)
	}
	return f.normalize(v), nil
}
