package sahara

import (
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// FieldOptions receives the values that a user gives for some fields.
type FieldOptions struct{ variables []fieldVariable }

// fieldVariable is the variable behind one field's option.
type fieldVariable struct {
	key string
	// read returns nil if the user omitted the option.
	read func() any
}

// Declare returns an option for each field.
func (o *FieldOptions) Declare(fields []Field) option.Set {
	o.variables = make([]fieldVariable, len(fields))
	options := make(option.Set, len(fields))
	for i, f := range fields {
		into, read := f.valueType.newVariable()
		o.variables[i] = fieldVariable{f.Key, read}
		options[i] = option.Option{Name: f.Option(), Into: into, Help: f.help}
		if f.Key == Protected.Key { // A protected template is deleted only by a task that unprotects it.
			options[i].AlsoFor = option.EveryState
		}
		if f.Option() != f.Key {
			options[i].Aliases = []string{f.Key}
		}
	}
	return options
}

// Values returns a new map of the fields that the user gave, by their keys.
func (o *FieldOptions) Values() *value.Map {
	values := value.MapOf()
	for _, variable := range o.variables {
		v := variable.read()
		values.SetIf(v != nil, variable.key, v)
	}
	return values
}

// newVariable returns a variable for an option to fill, and a function that reads it as a value.
func (t valueType) newVariable() (into any, read func() any) {
	switch t {
	case boolType:
		return optional(func(b bool) any { return b })
	case intType:
		return optional(func(n int) any { return value.Int(n) })
	case setType:
		return optionalList[string]()
	case sharesType:
		return optionalList[*value.Map]()
	case configsType:
		return optional(func(configs *value.Map) any { return configs })
	default:
		return optional(func(text string) any { return text })
	}
}

func optional[T any](toValue func(T) any) (into any, read func() any) {
	var given *T
	return &given, func() any {
		if given == nil {
			return nil
		}
		return toValue(*given)
	}
}

func optionalList[T any]() (into any, read func() any) {
	var given []T
	return &given, func() any {
		if given == nil {
			return nil
		}
		return value.ListOf(given)
	}
}
