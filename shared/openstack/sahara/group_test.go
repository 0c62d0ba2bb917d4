package sahara_test

import (
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

func TestEffectiveMergesSettingsWithoutAlteringTheTemplate(t *testing.T) {
	const fields = "{flavor_id: small, image_id: a, node_configs: {HDFS: {a: 1, b: 1}}}"
	source := &saharaapi.Template{Raw: valuetest.Map(fields)}
	got := sahara.Effective(source, valuetest.Map("{flavor_id: big, node_configs: {HDFS: {b: 2}, YARN: {c: 3}}}"))
	got.DeleteFunc(func(key string) bool { return got.Get(key) == nil })
	valuetest.Equal(t, got, "{flavor_id: big, image_id: a, node_configs: {HDFS: {a: 1, b: 2}, YARN: {c: 3}}}")
	valuetest.Equal(t, source.Raw, fields)
}

func TestOverridesAreWhatDiffersFromTheTemplate(t *testing.T) {
	source := &saharaapi.Template{Raw: valuetest.Map("{image_id: a, node_processes: [a, b], node_configs: {HDFS: {a: 1, b: 1}}}")}
	for _, c := range []struct {
		source      *saharaapi.Template
		group, want string
	}{
		{source, "{image_id: a, node_processes: [b, a], node_configs: {HDFS: {a: 1, b: 1}}, shares: []}", "{}"},
		{source, "{image_id: '', node_processes: [a], node_configs: {HDFS: {a: 1, b: 2}}}", "{image_id: null, node_processes: [a], node_configs: {HDFS: {b: 2}}}"},
		{nil, "{flavor_id: big, volume_mount_prefix: /volumes/disk, use_autoconfig: true}", "{flavor_id: big}"},
	} {
		valuetest.Equal(t, sahara.Overrides(saharaapi.NodeGroup{Raw: valuetest.Map(c.group)}, c.source), c.want)
	}
}
