package option

import (
	"reflect"

	"tenon/shared/base/value"
)

// Type returns Ansible's name for the option's type. It also returns the type of a list's elements,
// and the fields of a Group.
func (o Option) Type() (name, elements string, fields Set) {
	t := reflect.TypeOf(o.Into).Elem()
	if t.Kind() == reflect.Slice {
		elements, fields = describe(t.Elem())
		return "list", elements, fields
	}
	name, fields = describe(t)
	return name, "", fields
}

func describe(t reflect.Type) (string, Set) {
	switch instance := reflect.New(t).Interface().(type) {
	case Shorthand:
		return "raw", instance.(Group).Options()
	case Group:
		return "dict", instance.Options()
	case *Verbatim:
		return "raw", nil
	case **value.Map:
		return "dict", nil
	}
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Map:
		_, fields := describe(t.Elem())
		return "dict", fields
	case reflect.String:
		return "str", nil
	case reflect.Float64:
		return "float", nil
	case reflect.Interface:
		return "raw", nil
	default:
		return t.Kind().String(), nil
	}
}
