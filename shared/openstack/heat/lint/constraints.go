package lint

import (
	"math"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/template"
)

// constraintsOf returns a parameter's constraints in HOT's form.
func constraintsOf(declaration *value.Map) []*value.Map {
	if !declaration.Has("Type") {
		return declaration.Maps("constraints")
	}
	var constraints []*value.Map
	add := func(name string, rule any, keys ...string) {
		if slices.ContainsFunc(keys, declaration.Has) {
			constraints = append(constraints, value.MapOf(name, rule))
		}
	}
	add("range", value.MapOf("min", declaration.Get("MinValue"), "max", declaration.Get("MaxValue")), "MinValue", "MaxValue")
	add("length", value.MapOf("min", declaration.Get("MinLength"), "max", declaration.Get("MaxLength")), "MinLength", "MaxLength")
	add("allowed_values", declaration.Get("AllowedValues"), "AllowedValues")
	add("allowed_pattern", declaration.Get("AllowedPattern"), "AllowedPattern")
	return constraints
}

// checkConstraints reports each constraint that n breaks. n must already be converted to its type.
func (s *stack) checkConstraints(n *node, what, kind string, constraints []*value.Map) {
	if !n.isKnown() {
		return
	}
	for _, constraint := range constraints {
		s.Spend(expression.ValueCost * (1 + len(constraint.List("allowed_values"))))
		if demand := s.unmetDemand(n, kind, constraint); demand != "" {
			s.report(n, brokenConstraint, n.name, "%s must %s", what, demand)
		}
	}
}

// unmetDemand says what a constraint asks of a value that breaks it. It returns "" for any other value.
func (s *stack) unmetDemand(n *node, kind string, constraint *value.Map) string {
	text, isText := n.text()
	number, isNumber := asFloat(n.v)
	switch {
	case constraint.Has("range") && isNumber && kind != "string":
		return unmetBounds("be ", number, constraint.Map("range"))
	case constraint.Has("length") && (kind == "string") == isText:
		if length, hasLength := lengthOf(n.v); hasLength {
			return unmetBounds("have a length of ", float64(length), constraint.Map("length"))
		}
	case constraint.Has("modulo") && isNumber:
		step, hasStep := asFloat(constraint.Map("modulo").Get("step"))
		offset, hasOffset := asFloat(constraint.Map("modulo").Get("offset"))
		if hasStep && hasOffset && step != 0 && math.Mod(number-offset, step) != 0 {
			return "be a multiple of " + floatText(step) + " plus " + floatText(offset)
		}
	case constraint.List("allowed_values") != nil:
		return s.unmetChoice(n, kind, constraint.List("allowed_values"))
	case constraint.Text("allowed_pattern") != "" && isText && s.breaksPattern(text, constraint.Text("allowed_pattern")):
		return "match " + constraint.Text("allowed_pattern")
	case isText && kind == "string" || kind == "list": // Heat does not apply these to the items of a list.
		if form, isKnown := forms[constraint.Text("custom_constraint")]; isKnown && !form.fits(text) {
			return "be " + form.name
		}
	}
	return ""
}

func asFloat(v any) (float64, bool) {
	number, isNumber := template.Typed("number", v).(value.Number)
	parsed, _ := strconv.ParseFloat(string(number), 64)
	return parsed, isNumber && number.Finite()
}

func floatText(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

// lengthOf has no answer for a collection that holds a call, since an `if` may leave an item out.
func lengthOf(v any) (length int, isKnown bool) {
	isKnown = true
	value.Rebuild(v, func(item any) any {
		name, _ := expression.SplitCall(item)
		length, isKnown = length+1, isKnown && name != "if"
		return nil
	})
	if text, isText := v.(string); isText {
		return utf8.RuneCountInString(text), true
	}
	return length, isKnown && (value.Kind(v) == aList || value.Kind(v) == aMapping)
}

func unmetBounds(verb string, number float64, bounds *value.Map) string {
	least, hasLeast := asFloat(bounds.Get("min"))
	most, hasMost := asFloat(bounds.Get("max"))
	switch {
	case hasLeast && number < least:
		return verb + "at least " + floatText(least)
	case hasMost && number > most:
		return verb + "at most " + floatText(most)
	default:
		return ""
	}
}

func (s *stack) unmetChoice(n *node, kind string, allowed []any) string {
	var choices []string
	for _, choice := range allowed {
		if text, isScalar := value.ScalarText(choice); isScalar {
			choices = append(choices, text)
		}
	}
	for _, item := range n.asList() {
		text, isScalar := value.ScalarText(item.v)
		if !isScalar || slices.ContainsFunc(allowed, func(choice any) bool { return isSameChoice(kind, item.v, choice) }) {
			continue
		}
		if near := s.near(text, choices); near != "" && text != "" && len(choices) > maxChoices {
			return "be one of its allowed values; did you mean " + strconv.Quote(near) + "?"
		}
		return "be one of " + strings.Join(choices, ", ")
	}
	return ""
}

func isSameChoice(kind string, v, choice any) bool {
	switch kind {
	case "number", "integer":
		a, _ := asFloat(v)
		b, isNumber := asFloat(choice)
		return a == b || !isNumber
	case "list":
		return expression.Differs(v, choice) == expression.No
	default:
		return value.Equal(template.Typed(kind, v), template.Typed(kind, choice)) || choice == nil && v == "None"
	}
}

// forms has the custom constraints that need no cloud.
var forms = map[string]struct {
	name string
	fits func(string) bool
}{
	"ip_addr":    {"an IP address", isAddress},
	"net_cidr":   {"a network such as 10.0.0.0/24", isNetwork},
	"ip_or_cidr": {"an IP address or a network", func(text string) bool { return isAddress(text) || isNetwork(text) }},
	"mac_addr":   {"a MAC address", func(text string) bool { return macAddress().MatchString(text) }},
}

var macAddress = lazy.Regexp(`(?i)^([\da-f]{1,2}([:-][\da-f]{1,2}){5}|[\da-f]{1,4}([:.-][\da-f]{1,4}){2}|[\da-f]{5,6}[:-]?[\da-f]{5,6})$`)

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

func isNetwork(text string) bool {
	_, err := netip.ParsePrefix(text)
	return err == nil
}
