package dataobject

import (
	"maps"
	"testing"
)

func TestWhichStoredKeysAreKept(t *testing.T) {
	stored := Data{"a": "stored", "token": "stored"}
	for name, c := range map[string]struct {
		spec       Spec
		secretType string
		want       Data
	}{
		"no source":     {Spec{}, "Opaque", stored},
		"empty data":    {Spec{Data: Data{}}, "Opaque", Data{}},
		"other keys":    {Spec{Data: Data{"b": "given"}}, "Opaque", Data{"b": "given"}},
		"append":        {Spec{Data: Data{"a": "given"}, appendKeys: true}, "Opaque", Data{"a": "given", "token": "stored"}},
		"defaults":      {Spec{Data: Data{}, Defaults: Data{"a": "default", "b": "default"}}, "Opaque", Data{"a": "stored", "b": "default"}},
		"account token": {Spec{Data: Data{}}, tokenType, Data{"token": "stored"}},
	} {
		if got := c.spec.desiredData(stored, c.secretType); !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
