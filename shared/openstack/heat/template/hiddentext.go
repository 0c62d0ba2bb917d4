package template

import (
	"strings"

	"tenon/shared/base/value"
)

// WithHiddenAsText returns an environment in which the value of each of the top template's hidden
// parameters is text that Heat reads as the same. A Heat that encrypts them takes nothing else.
// notText names those that are left as they were, such as a list with a comma in an item.
func WithHiddenAsText(environment, top *value.Map) (converted *value.Map, notText []string) {
	parameters := environment.Map(Parameters).Clone()
	for name, v := range environment.Map(Parameters).All() {
		if p, _ := declared(top, name); p.hidden && v != nil {
			text := parameterText(p.kind, v)
			if value.Equal(Typed(p.kind, text), Typed(p.kind, v)) {
				parameters.Set(name, text)
			} else {
				notText = append(notText, name)
			}
		}
	}
	converted = environment.Clone()
	converted.SetIf(parameters.Len() > 0, Parameters, parameters)
	return converted, notText
}

func parameterText(kind string, v any) string {
	if text, isText := v.(string); isText {
		return text
	}
	switch kind {
	case "json":
		return string(value.JSON(v))
	case "comma_delimited_list":
		items, _ := Typed(kind, v).([]any)
		return strings.Join(value.Only[string](items), ",")
	default:
		text, _ := value.ScalarText(v)
		return text
	}
}
