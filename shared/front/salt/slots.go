package salt

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
)

const (
	slotPrefix = "__slot__:"
	// pillarMask is what pillar.get returns outside a template, since Salt 3008.
	pillarMask = `"**********"`
)

// exactFunctions fail when a value is missing, so an empty result from them is a real value.
var exactFunctions = []string{"heat.output", "oc_secret.get"}

// checkSlots fails if a slot was not filled, or gave nothing, or gave Salt's mask. slots has the `path`,
// the `function` and the `suffix` of each slot in the state.
func checkSlots(args *value.Map, slots []*value.Map) error {
	for name, v := range args.All() {
		if bytes.Contains(value.JSON(v), []byte(pillarMask)) {
			return maskError(name)
		}
		if holdsSlot(v) {
			return fmt.Errorf("option %s holds a slot that Salt did not fill; check the slot's spelling, "+
				"or use Jinja if it is nested deeper than Salt looks for slots", name)
		}
	}
	for _, slot := range slots {
		path, function := value.Only[string](slot.List("path")), slot.Text("function")
		given := at(args, path)
		if text, isText := given.(string); isText && slot.Text("suffix") != "" { // Salt appends what follows a ~.
			given = strings.TrimSuffix(strings.TrimSuffix(text, slot.Text("suffix")), strings.Trim(slot.Text("suffix"), `"'`))
		}
		if given == strings.Trim(pillarMask, `"`) {
			return maskError(path[0])
		} else if given == nil || isEmpty(given) && !slices.Contains(exactFunctions, function) {
			return fmt.Errorf("option %s: the slot's call of %s returned nothing, so its key may be missing; "+
				"check the key, or write the empty value in the state if you mean it", strings.Join(path, ": "), function)
		}
	}
	return nil
}

func maskError(option string) error {
	return fmt.Errorf("option %s holds the asterisks with which Salt masks a pillar value; in a slot, use pillar.raw in place of pillar.get", option)
}

func holdsSlot(v any) (holds bool) {
	if text, isText := v.(string); isText {
		return strings.HasPrefix(text, slotPrefix)
	}
	value.Rebuild(v, func(inner any) any { holds = holds || holdsSlot(inner); return nil })
	return holds
}

// at returns the value that some keys and indexes lead to, or nil.
func at(v any, path []string) any {
	for _, step := range path {
		list, isList := v.([]any)
		if i, err := strconv.Atoi(step); isList && err == nil && i >= 0 && i < len(list) {
			v = list[i]
		} else {
			mapping, _ := v.(*value.Map)
			v = mapping.Get(step)
		}
	}
	return v
}

func isEmpty(v any) bool { return v == "" || value.Equal(v, value.MapOf()) || value.Equal(v, []any{}) }
