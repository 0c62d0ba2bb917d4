package sahara_test

import (
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharatest"
)

func compare(t *testing.T, comparer sahara.Comparer, current, desired string) sahara.Diff {
	t.Helper()
	diff, err := comparer.Compare(t.Context(), sahara.NodeGroupTemplateFields, valuetest.Map(current), valuetest.Map(desired))
	if err != nil {
		t.Fatal(err)
	}
	return diff
}

func newComparer() sahara.Comparer {
	return sahara.Comparer{Directory: saharatest.Directory{}, Secrets: new(mask.Secrets)}
}

func TestValuesThatMeanTheSameDoNotDiffer(t *testing.T) {
	for name, c := range map[string]struct{ current, desired string }{
		"omitted":         {"description: a", "{}"},
		"null and empty":  {"{}", "{description: '', is_public: false, volumes_size: 0, shares: [], node_configs: {}}"},
		"order of a list": {"node_processes: [a, b]", "node_processes: [b, a, b]"},
		"order of shares": {"shares: [{id: a, path: z}, {id: b, path: m}]", "shares: [{path: m, id: b}, {path: z, id: a}]"},
		"empty service":   {"node_configs: {HDFS: {a: 1}, YARN: {}}", "node_configs: {HDFS: {a: 1}}"},
		"name for id":     {"flavor_id: id-small", "flavor_id: small"},
		"names for ids":   {"security_groups: [id-web, db]", "security_groups: [id-db, web]"},
		// A lookup would fail, as it does for a flavor that was deleted.
		"equal as written": {"flavor_id: unknown", "flavor_id: unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := compare(t, newComparer(), c.current, c.desired); diff.Changes != nil || diff.Request.Len() > 0 {
				t.Errorf("got %v", diff.Changes)
			}
		})
	}
}

func TestTheRequestHasIDsAndTheChangesHaveNames(t *testing.T) {
	diff := compare(t, newComparer(), "{flavor_id: id-small, description: same}", "{flavor_id: big, security_groups: [web, db], description: same}")
	valuetest.Equal(t, diff.Request, "{flavor_id: id-big, security_groups: [id-db, id-web]}")
	before, after := engine.Sides(diff.Changes)
	valuetest.Equal(t, before, "{flavor: small, security_groups: []}")
	valuetest.Equal(t, after, "{flavor: big, security_groups: [db, web]}")
}

func TestAFieldIsClearedInTheFormThatSaharaAccepts(t *testing.T) {
	diff := compare(t, newComparer(),
		"{description: a, floating_ip_pool: id-a, boot_volume_type: a, volumes_size: 1, volumes_per_node: 1, is_public: true, shares: [{id: a}]}",
		"{description: '', floating_ip_pool: '', boot_volume_type: '', volumes_size: 0, volumes_per_node: 0, is_public: false, shares: []}")
	valuetest.Equal(t, diff.Request,
		"{description: null, floating_ip_pool: null, boot_volume_type: '', volumes_size: null, volumes_per_node: 0, is_public: false, shares: []}")
}

func TestAFailedLookupNamesTheOption(t *testing.T) {
	_, err := newComparer().Compare(t.Context(), sahara.GroupFields, nil, valuetest.Map("security_groups: [unknown, web]"))
	if err == nil || err.Error() != `option security_groups: there is no "unknown"` {
		t.Errorf("got %v", err)
	}
}

func TestSecretSettingsAreSentButNotShown(t *testing.T) {
	const desired = "node_configs: {Hive: {db.Password: new-value, port: 2}, S3: {secret.key: added-value}}"
	comparer := newComparer()
	diff := compare(t, comparer, "node_configs: {Hive: {db.Password: old-value, port: 1}}", desired)
	valuetest.Equal(t, diff.Request, desired)
	before, after := engine.Sides(diff.Changes)
	valuetest.Equal(t, before, "node_configs: {Hive: {db.Password: '******', port: 1}}")
	valuetest.Equal(t, after, "node_configs: {Hive: {db.Password: '****** (changed)', port: 2}, S3: {secret.key: '******'}}")
	if echo := comparer.Secrets.Text("old-value new-value added-value 2"); strings.Contains(echo, "value") || !strings.HasSuffix(echo, " 2") {
		t.Errorf("an error would show %q", echo)
	}
}
