package sahara_test

import (
	"testing"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/openstack/auth/authtest"
	"tenon/shared/openstack/sahara"
)

func TestConnectFindsSaharaInTheCatalog(t *testing.T) {
	keystone := authtest.New(t, "data-processing")
	keystone.Reply("GET /data-processing/v2/clusters", `{"clusters": [{"name": "prod"}]}`)
	env := runenv.New(new(files.Reader), nil)
	var connection sahara.Connection
	if err := connection.Options().Bind(keystone.Args(), env.Secrets); err != nil {
		t.Fatal(err)
	}
	cloud, err := connection.Connect(t.Context(), env)
	if err != nil {
		t.Fatal(err)
	}
	if clusters, err := cloud.Client.Clusters(t.Context()); err != nil || len(clusters) != 1 {
		t.Error(clusters, err)
	}
	if first, second := cloud.NewDirectory(), cloud.NewDirectory(); first == second {
		t.Error("two observations would share one cache of names")
	}
}
