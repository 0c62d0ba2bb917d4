package sahara_test

import (
	"testing"

	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
	"tenon/shared/openstack/sahara/saharatest"
)

func TestEffectiveMergesSettingsWithoutAlteringTheTemplate(t *testing.T) {
	const fields = "{flavor_id: small, image_id: a, node_configs: {HDFS: {a: 1, b: 1}}}"
	source := &saharaapi.Template{Raw: saharatest.Map(t, fields)}
	got := sahara.Effective(source, saharatest.Map(t, "{flavor_id: big, node_configs: {HDFS: {b: 2}, YARN: {c: 3}}}"))
	got.DeleteFunc(func(key string) bool { return got.Get(key) == nil })
	saharatest.Equal(t, got, "{flavor_id: big, image_id: a, node_configs: {HDFS: {a: 1, b: 2}, YARN: {c: 3}}}")
	saharatest.Equal(t, source.Raw, fields)
}

func TestOverridesAreWhatDiffersFromTheTemplate(t *testing.T) {
	source := &saharaapi.Template{Raw: saharatest.Map(t, "{image_id: a, node_processes: [a, b], node_configs: {HDFS: {a: 1, b: 1}}}")}
	for _, c := range []struct {
		source      *saharaapi.Template
		group, want string
	}{
		{source, "{image_id: a, node_processes: [b, a], node_configs: {HDFS: {a: 1, b: 1}}, shares: []}", "{}"},
		{source, "{image_id: '', node_processes: [a], node_configs: {HDFS: {a: 1, b: 2}}}", "{image_id: null, node_processes: [a], node_configs: {HDFS: {b: 2}}}"},
		{nil, "{flavor_id: big, volume_mount_prefix: /volumes/disk, use_autoconfig: true}", "{flavor_id: big}"},
	} {
		saharatest.Equal(t, sahara.Overrides(saharaapi.NodeGroup{Raw: saharatest.Map(t, c.group)}, c.source), c.want)
	}
}
