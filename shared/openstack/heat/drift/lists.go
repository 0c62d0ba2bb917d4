package drift

import (
	"slices"

	"tenon/shared/base/value"
)

// liveList is a list in a live object whose order means nothing, and which can only be written whole.
type liveList struct {
	// key identifies an item. A declared item takes the place of a live one that has the same slot.
	key, slot func(item any) string
	read      func(object *value.Map) []any
	write     func(all []any) action
}

// listField is the live field that is being compared.
func (c *check) listField(key func(any) string) liveList {
	field := c.field
	return liveList{key, key, func(object *value.Map) []any { return object.List(field) }, func(all []any) action { return c.set(field, all) }}
}

func (list liveList) compare(declared, live []any) (lacking, extra []any) {
	lacking = without(declared, live, list.key)
	return lacking, without(without(live, declared, list.key), lacking, list.slot)
}

func (c *check) sameItems(declared []any, list liveList) *Difference {
	live := list.read(c.live)
	lacking, extra := list.compare(declared, live)
	if lacking == nil && extra == nil {
		return nil
	}
	d := c.differs(declared, live)
	d.withExtras = slices.Concat(declared, extra)
	if lacking != nil { // It reads the list again, so as to keep what someone has added meanwhile.
		d.fixWith(c.afterRereading(func(now *value.Map) action {
			_, extra := list.compare(declared, list.read(now))
			return list.write(slices.Concat(declared, extra))
		}))
	}
	if extra != nil {
		d.fixWith(list.write(declared), Remove)
	}
	return d
}

// needsToShorten returns what it takes to write a whole list back. Only a shorter list counts as a removal.
func needsToShorten(declared, live int) []Allowance {
	if live > declared {
		return []Allowance{Remove}
	}
	return nil
}

func tags(c *check, declared any) {
	written, _ := declared.([]any)
	list := c.listField(text)
	list.write = func(all []any) action { return c.put("tags", value.MapOf("tags", all)) }
	c.sameItems(written, list)
}
