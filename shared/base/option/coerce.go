package option

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// coercion converts what a user gave as Ansible's Python modules would. It is needed because a command
// line, and many Jinja templates, give every value as a string.
type coercion struct {
	Option
	secrets *mask.Secrets
}

// into converts v to the type of target, and stores it there.
func (c coercion) into(target reflect.Value, v any) (err error) {
	if n, isInt := v.(int); isInt { // Only an option's Default can be a Go int.
		v = value.Int(n)
	}
	if c.Secret {
		c.secrets.Add(v)
	}
	switch variable := target.Addr().Interface().(type) {
	case *any:
		*variable, err = anyValue(v)
	case *Verbatim:
		variable.Value = v
	case *string:
		*variable, err = c.text(v)
	case *bool:
		var ok bool
		if *variable, ok = value.Bool(v); !ok {
			err = c.mismatch("true or false", v)
		}
	case *float64:
		*variable, err = c.number(v)
	case *int:
		*variable, err = c.integer(v)
	case **value.Map:
		*variable, err = Mapping(v)
		if c.Secret {
			c.secrets.Add(*variable)
		}
	case Group:
		err = c.group(variable, v)
	default:
		err = c.container(target, v)
	}
	return err
}

// container fills a slice, a map or a pointer.
func (c coercion) container(target reflect.Value, v any) error {
	element := target.Type().Elem()
	switch target.Kind() {
	case reflect.Slice:
		items, err := List(v)
		if text, isText := v.(string); isText && !startsWith(text, "[") && isPlainGroup(element) {
			items, err = []any{v}, nil // The commas are those of one item's key=value pairs.
		}
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
		for i, item := range items {
			if err := c.into(target.Index(i), item); err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
		}
		return err
	case reflect.Map:
		entries, err := Mapping(v)
		target.Set(reflect.MakeMap(target.Type()))
		for key, entry := range entries.All() {
			variable := reflect.New(element).Elem()
			if err := c.into(variable, entry); err != nil {
				return fmt.Errorf("key %s: %w", key, err)
			}
			target.SetMapIndex(reflect.ValueOf(key), variable)
		}
		return err
	default:
		target.Set(reflect.New(element))
		return c.into(target.Elem(), v)
	}
}

func isPlainGroup(t reflect.Type) bool {
	_, isGroup := reflect.New(t).Interface().(Group)
	_, hasShorthand := reflect.New(t).Interface().(Shorthand)
	return isGroup && !hasShorthand
}

func (c coercion) group(group Group, v any) (err error) {
	var fields *value.Map
	shorthand, hasShorthand := group.(Shorthand)
	if text, isText := v.(string); isText && hasShorthand && !startsWith(text, "{") {
		fields, err = shorthand.Expand(text)
	} else if v != nil {
		fields, err = Mapping(v)
	}
	if err != nil {
		return err
	}
	return group.Options().Bind(fields, c.secrets)
}

func (c coercion) text(v any) (string, error) {
	text, ok := value.ScalarText(v)
	if !ok {
		return "", c.mismatch("text", v)
	}
	if c.Choices != nil && !slices.Contains(c.Choices, text) {
		return "", c.mismatch("one of "+strings.Join(c.Choices, ", "), v)
	}
	return text, nil
}

func (c coercion) number(v any) (float64, error) {
	text, _ := value.ScalarText(v)
	n, ok := value.ParseNumber(text)
	if !ok || !n.Finite() {
		return 0, c.mismatch("a number", v)
	}
	f, _ := strconv.ParseFloat(string(n), 64) // A number out of range becomes infinite, and is refused below.
	if f < c.Min || f > math.MaxInt32 {
		return 0, c.mismatch(fmt.Sprintf("a number from %v to %d", c.Min, math.MaxInt32), v)
	}
	return f, nil
}

func (c coercion) integer(v any) (int, error) {
	f, err := c.number(v)
	if err == nil && f != math.Trunc(f) {
		err = c.mismatch("a whole number", v)
	}
	return int(f), err
}

func (c coercion) mismatch(wanted string, v any) error {
	if text, ok := value.ScalarText(v); ok && !c.Secret {
		return fmt.Errorf("expected %s, got %.40q", wanted, text)
	}
	return fmt.Errorf("expected %s, got %s", wanted, value.Kind(v))
}
