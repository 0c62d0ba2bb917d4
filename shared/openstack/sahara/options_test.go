package sahara_test

import (
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/sahara"
)

func TestValuesHasWhatWasGivenEvenIfEmpty(t *testing.T) {
	for args, want := range map[string]string{
		"{}":                           "{}",
		"{flavor: a, auto_config: no}": "{flavor_id: a, use_autoconfig: false}",
		"{flavor_id: a}":               "{flavor_id: a}",
		"{image_id: '', volumes_size: 0, node_processes: [], shares: [], node_configs: {}}": "{image_id: '', volumes_size: 0, node_processes: [], shares: [], node_configs: {}}",
	} {
		var options sahara.FieldOptions
		if err := options.Declare(sahara.GroupFields).Bind(valuetest.Map(args), new(mask.Secrets)); err != nil {
			t.Fatal(err)
		}
		valuetest.Equal(t, options.Values(), want)
	}
}

func TestOptionsHaveTheTypesThatTheDocsShow(t *testing.T) {
	declared := new(sahara.FieldOptions).Declare(sahara.GroupFields)
	for name, want := range map[string][2]string{
		"flavor": {"str"}, "auto_config": {"bool"}, "volumes_size": {"int"}, "node_configs": {"dict"},
		"node_processes": {"list", "str"}, "shares": {"list", "dict"},
	} {
		if got, elements, _ := declared.Only(name)[0].Type(); [2]string{got, elements} != want {
			t.Errorf("%s: got %s of %q, want %q", name, got, elements, want)
		}
	}
}
