package salt

import (
	"cmp"
	"errors"
	"fmt"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/front/supply"
)

const dataPillar = "data_pillar"

// Pillar says where a function takes data_pillar, which the front turns into the option data.
type Pillar struct {
	// Within names the option whose items take it. If it is "", the function takes it itself.
	Within string
}

func (p *Pillar) options() option.Set {
	if p == nil || p.Within != "" {
		return nil
	}
	return option.Set{{
		Name: dataPillar, Into: new(any),
		Help: "The pillar key of a mapping of keys to their text, such as `shop:database`, or a mapping of keys to " +
			"their pillar keys. It adds to `data`. A pillar key that is missing or empty is an error.",
	}}
}

// fill replaces data_pillar in a function's arguments.
func (p *Pillar) fill(args *value.Map, store *supply.Store) error {
	if p == nil {
		return nil
	}
	if p.Within == "" {
		return fillData(args, args.Text("state"), store)
	}
	var problems []error
	for i, item := range args.Maps(p.Within) {
		if err := fillData(item, cmp.Or(item.Text("state"), args.Text("state")), store); err != nil {
			problems = append(problems, fmt.Errorf("option %s: item %d: %w", p.Within, i+1, err))
		}
	}
	return errors.Join(problems...)
}

func fillData(args *value.Map, state string, store *supply.Store) (err error) {
	if !args.Has(dataPillar) {
		return nil
	}
	given, data, name := args.Get(dataPillar), value.MapOf(), "data"
	if args.Get("from_literal") != nil { // A config map also takes data under this name.
		name = "from_literal"
	}
	if args.Get(name) != nil {
		if data, err = option.Mapping(args.Get(name)); err != nil {
			return fmt.Errorf("option %s: %w", name, err)
		}
	}
	args.Delete(dataPillar)
	args.Set(name, data) // It is set in every state, so that the task can tell that keys were named.
	if state != "" && state != "present" {
		return nil
	}
	found, err := readPillar(given, store)
	if err != nil {
		return fmt.Errorf("option %s: %w", dataPillar, err)
	}
	for key, v := range found.All() {
		if data.Has(key) {
			return fmt.Errorf("key %s is in both %s and %s; remove it from one of them", key, name, dataPillar)
		}
		data.Set(key, v)
	}
	return nil
}

func readPillar(given any, store *supply.Store) (*value.Map, error) {
	read := func(pillarKey any) (any, error) {
		key, _ := pillarKey.(string)
		if key == "" {
			return nil, fmt.Errorf("expected a pillar key, got %s", value.Kind(pillarKey))
		}
		v, err := store.Get("pillar", key)
		if err == nil && (v == nil || isEmpty(v)) {
			err = fmt.Errorf("pillar key %s is missing or empty; check its spelling, and that this minion's pillar has it", key)
		}
		return v, err
	}
	if byKey, isMapping := given.(*value.Map); isMapping && byKey.Len() > 0 {
		var problems []error
		found := value.Rebuild(byKey, func(pillarKey any) any {
			v, err := read(pillarKey)
			problems = append(problems, err)
			return v
		})
		return found.(*value.Map), errors.Join(problems...)
	}
	v, err := read(given)
	found, isMapping := v.(*value.Map)
	if err == nil && !isMapping {
		err = fmt.Errorf("pillar key %[2]s holds %[1]s, not a mapping; to use it as the value of one key, write {KEY: %[2]s}", value.Kind(v), given)
	}
	return found, err
}
