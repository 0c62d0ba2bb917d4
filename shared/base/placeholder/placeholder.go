// Package placeholder is the text that stands, in check mode, for an output that is not known yet.
package placeholder

import (
	"cmp"
	"strings"

	"tenon/shared/base/lazy"
	"tenon/shared/base/value"
)

// pattern allows for a filter that wraps lines, or cuts the text short.
var pattern = lazy.Regexp(`\(known\s+after\s+apply:\s*tenon\b[^)]*\)?`)

// Any is a placeholder that stands for no output in particular.
const Any = "(known after apply: tenon)"

// Text is the placeholder for one output of a stack.
func Text(stack, output string) string {
	return "(known after apply: tenon " + strings.ReplaceAll(stack+"."+output, ")", "]") + ")"
}

// AsPlainYAML respells the placeholders in a text, so that YAML reads one as text even without quotes.
func AsPlainYAML(text string) string {
	return pattern().ReplaceAllStringFunc(text, func(found string) string { return strings.Replace(found, ": ", ":", 1) })
}

// Find returns the first placeholder in any text or key within v, or "".
func Find(v any) (found string) {
	switch v := v.(type) {
	case string:
		return pattern().FindString(v)
	case []any:
		for i := 0; i < len(v) && found == ""; i++ {
			found = Find(v[i])
		}
	case *value.Map:
		for key, inner := range v.All() {
			if found = cmp.Or(Find(key), Find(inner)); found != "" {
				break
			}
		}
	}
	return found
}

// In tells whether there is a placeholder anywhere in v.
func In(v any) bool { return Find(v) != "" }

// Source returns the STACK.OUTPUT that the first placeholder in v stands for.
func Source(v any) string {
	_, source, _ := strings.Cut(Find(v), "tenon")
	return strings.TrimSpace(strings.TrimSuffix(source, ")"))
}

// KnownParts returns what a text has before, between and after its placeholders.
func KnownParts(text string) []string { return pattern().Split(text, -1) }

// Shaped returns a value of the same shape as v with the placeholder for each leaf. An empty list or
// mapping gets one item, since it would otherwise look known.
func Shaped(v any, text string) any {
	switch v := v.(type) {
	case []any:
		if len(v) == 0 {
			return []any{text}
		}
	case *value.Map:
		if v.Len() == 0 {
			return value.MapOf(text, text)
		}
	default:
		return text
	}
	return value.Rebuild(v, func(inner any) any { return Shaped(inner, text) })
}

// IsAll tells whether nothing is known of v, not even its shape: each of its leaves is just a placeholder.
func IsAll(v any) bool {
	if text, isText := v.(string); isText {
		return In(text) && strings.Join(KnownParts(text), "") == ""
	}
	all, hasItems := true, false
	value.Rebuild(v, func(inner any) any { all, hasItems = all && IsAll(inner), true; return nil })
	return all && hasItems
}

// Error says that a task cannot go on, because a placeholder is where it needs a value.
type Error struct {
	// Where is what holds it: "option name".
	Where string
	// Text is the placeholder.
	Text string
}

func (e Error) Error() string {
	return e.Where + " holds " + e.Text + ", which stands for a value that only a real run of that stack's task gives"
}

// Check returns an Error if there is a placeholder in v.
func Check(where string, v any) error {
	if text := Find(v); text != "" {
		return Error{where, text}
	}
	return nil
}
