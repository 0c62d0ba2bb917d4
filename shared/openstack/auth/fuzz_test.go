package auth

import (
	"testing"

	"tenon/shared/base/value"
)

// keepsText tells whether every text that YAML sees under a key of both documents is as it was.
func keepsText(plain, typed any) bool {
	switch plain := plain.(type) {
	case *value.Map:
		typed, isMap := typed.(*value.Map)
		for key, inner := range plain.All() {
			_, isNumber := value.ParseNumber(key)
			if _, isBool := value.Bool(key); !isNumber && !isBool && typed.Has(key) && !keepsText(inner, typed.Get(key)) {
				return false
			}
		}
		return isMap
	case string, nil:
		return plain == typed
	default:
		return typed != nil
	}
}

func FuzzCloudsFile(f *testing.F) {
	for _, seed := range []string{
		"clouds:\n  a: &a\n    auth: {password: 0123, auth_url: 'http://h'}\n    verify: no\n  b: {<<: *a, regions: [r, {name: s, values: {interface: x}}]}",
		`{"clouds": {"a": {"auth": {"password": 1.10}}}}`, "clouds: {a:, b: }", "---\n---\nclouds: {a: {cacert: ~}}", "a: |\n  b\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		plain, plainErr := value.ParseMap(data)
		typed, err := value.ParseMapAsTyped(data)
		if plainErr != nil {
			return
		}
		if err != nil || !keepsText(plain, typed) {
			t.Fatalf("%s was read as %s, %v", value.JSON(plain), value.JSON(typed), err)
		}
		for _, name := range typed.Map("clouds").Keys() {
			entry := typed.Map("clouds").Map(name)
			if !value.Equal(merged(entry, entry), entry.Clone()) {
				t.Errorf("%s changes when laid over itself", value.JSON(entry))
			}
			listedRegions(entry)
			_, _ = flatten(newEnv(), entry) // It may refuse, but not panic.
		}
	})
}
