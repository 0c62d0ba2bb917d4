package mask

import "tenon/shared/base/value"

// Pair masks the two sides of a diff by key, so it also hides an old secret that was never registered.
// A secret whose value differs is marked as changed.
func Pair(old, wanted *value.Map, isSecret func(key string) bool) (*value.Map, *value.Map) {
	maskedOld, maskedWanted := old.Clone(), wanted.Clone()
	for _, key := range old.Keys() {
		if isSecret(key) {
			maskedOld.Set(key, Stars)
		}
	}
	for key, v := range wanted.All() {
		switch {
		case !isSecret(key):
		case old.Has(key) && !value.Equal(old.Get(key), v):
			maskedWanted.Set(key, Stars+" (changed)")
		default:
			maskedWanted.Set(key, Stars)
		}
	}
	return maskedOld, maskedWanted
}
