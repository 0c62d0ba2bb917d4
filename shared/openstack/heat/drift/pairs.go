package drift

import "tenon/shared/base/value"

// pairUp gives as many declared items as it can a live one of their own, and returns those that are left over.
func pairUp(declared, live []*value.Map, fits func(declared, live *value.Map) bool) (lacking, extra []*value.Map) {
	return leftOver(declared, live, pairs(declared, live, fits))
}

func leftOver(declared, live []*value.Map, partners map[*value.Map]*value.Map) (lacking, extra []*value.Map) {
	taken := map[*value.Map]bool{}
	for _, item := range partners {
		taken[item] = true
	}
	return matching(declared, func(item *value.Map) bool { return partners[item] == nil }), matching(live, func(item *value.Map) bool { return !taken[item] })
}

// pairs is a maximum matching. An item that fits several makes way for one that fits only its partner.
func pairs(declared, live []*value.Map, fits func(declared, live *value.Map) bool) map[*value.Map]*value.Map {
	partners, holders := map[*value.Map]*value.Map{}, map[*value.Map]*value.Map{}
	var place func(item *value.Map, tried map[*value.Map]bool) bool
	place = func(item *value.Map, tried map[*value.Map]bool) bool {
		for _, candidate := range live {
			if !tried[candidate] && fits(item, candidate) {
				tried[candidate] = true
				if holders[candidate] == nil || place(holders[candidate], tried) {
					partners[item], holders[candidate] = candidate, item
					return true
				}
			}
		}
		return false
	}
	for _, item := range declared {
		place(item, map[*value.Map]bool{})
	}
	return partners
}
