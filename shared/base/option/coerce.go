package option

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/value"
)

// coercion converts what a user gave as Ansible's Python modules would. On a command line, and
// from many templates, everything arrives as a string.
type coercion struct {
	Option
	secrets *mask.Secrets
}

func (c coercion) into(target reflect.Value, v any) (err error) {
	if n, isDefault := v.(int); isDefault {
		v = value.Int(n)
	}
	if c.Secret {
		c.secrets.Add(v)
	}
	switch variable := target.Addr().Interface().(type) {
	case *any:
		*variable, err = raw(v)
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

func (c coercion) container(target reflect.Value, v any) error {
	element := target.Type().Elem()
	switch target.Kind() {
	case reflect.Slice:
		items, err := List(v)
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
	f, _ := strconv.ParseFloat(string(n), 64) // Out of range is infinite, and refused next.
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

func startsWith(text, opening string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), opening)
}

// raw takes a value as given, but for a mapping written as a string.
func raw(v any) (any, error) {
	if text, ok := v.(string); ok && startsWith(text, "{") {
		return Mapping(text)
	}
	return v, nil
}

// List takes a list, one written as JSON or with commas, or a single item.
func List(v any) ([]any, error) {
	text, isText := v.(string)
	switch {
	case isText && (startsWith(text, "[") || startsWith(text, "{")):
		parsed, err := value.Parse([]byte(text))
		if err != nil {
			return nil, err
		}
		v = parsed
	case isText:
		items := []any{}
		for item := range strings.SplitSeq(text, ",") {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
		return items, nil
	}
	if items, ok := v.([]any); ok {
		return items, nil
	}
	return []any{v}, nil
}

var keyValue = regexp.MustCompile(`^([^\s,=]+)=(?:"([^"]*)"|'([^']*)'|([^\s,]*))(?:[\s,]+|$)`)

// Mapping takes a mapping, or one written as JSON or as key=value pairs.
func Mapping(v any) (*value.Map, error) {
	if m, ok := v.(*value.Map); ok {
		return m, nil
	}
	text, ok := v.(string)
	if !ok {
		return nil, fmt.Errorf("expected a mapping, got %s", value.Kind(v))
	}
	if startsWith(text, "{") {
		return value.ParseMap([]byte(text))
	}
	// Empty text is what a missing variable turns into, and an empty mapping would clear things.
	if text = strings.TrimSpace(text); text == "" {
		return nil, errors.New("expected a mapping, got empty text; an empty mapping is {}")
	}
	pairs := value.MapOf()
	for text != "" {
		match := keyValue.FindStringSubmatch(text)
		if match == nil {
			return nil, errors.New("expected a mapping, JSON or key=value pairs, got other text")
		}
		pairs.Set(match[1], match[2]+match[3]+match[4])
		text = text[len(match[0]):]
	}
	return pairs, nil
}
