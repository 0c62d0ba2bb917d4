package ocserviceaccountsecret

import (
	"testing"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/kubetest"
)

const (
	key    = "serviceaccounts/ci"
	update = "PUT " + key
)

func on(server *kubetest.Server) *task { return &task{connection: server.Connection()} }

// args names the account ci and the secret db, and adds more options.
func args(more string) string {
	return "{service_account: ci, namespace: default, secret: db, " + more + "}"
}

func TestLinkAndUnlinkKeepEverythingElse(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ServiceAccount, "ci", "{secrets: [{name: other, uid: u}], automountServiceAccountToken: false}")
		server.Check(on(server), args("")).Succeeded("Secret db is set to be linked to ServiceAccount default/ci for mount.")
		linked := server.Apply(on(server), args("for: [mount, pull]")).
			Succeeded("Secret db was linked to ServiceAccount default/ci for mount and pull.", update).
			HasDiff("{secrets: [other], imagePullSecrets: []}", "{secrets: [other, db], imagePullSecrets: [db]}")
		valuetest.EqualAt(t, linked.Returned, "module_results.[results,image_pull_secrets]", "[[{name: other, uid: u}, {name: db}], [{name: db}]]")
		server.Apply(on(server), args("")).Succeeded("Secret db is linked to ServiceAccount default/ci for mount.")

		server.Apply(on(server), args("state: absent")).Succeeded("Secret db was unlinked from ServiceAccount default/ci for mount.", update)
		server.Apply(on(server), args("state: absent")).Succeeded("Secret db is not linked to ServiceAccount default/ci for mount.")
		valuetest.EqualAt(t, server.Object(key), "[secrets,imagePullSecrets,automountServiceAccountToken]", "[[{name: other, uid: u}], [{name: db}], false]")
	})
}

func TestUnlinkRemovesEveryEntryOfTheSecret(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ServiceAccount, "ci", "imagePullSecrets: [{name: db}, {name: db}]")
		server.Apply(on(server), args("state: absent, for: [pull]")).HasDiff("{imagePullSecrets: [db, db]}", "{imagePullSecrets: []}")
		valuetest.EqualAt(t, server.Object(key), "imagePullSecrets", "[]")
	})
}

func TestALinkThatAnotherWriterJustAddedIsKept(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ServiceAccount, "ci", "{}")
		server.Inject(update, transporttest.Before(func() { server.Put(kubeapi.ServiceAccount, "ci", "secrets: [{name: theirs}]") }))
		server.Apply(on(server), args(""))
		valuetest.EqualAt(t, server.Object(key), "secrets.#.name", "[theirs, db]")
	})
}

func TestARefusedUpdateReturnsTheLinksAsTheyAre(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ServiceAccount, "ci", "secrets: [{name: other}]")
		server.Inject(update, kubetest.Forbid)
		refused := server.Apply(on(server), args("debug: true")).Failed("Forbidden")
		valuetest.EqualAt(t, refused.Returned, "module_results.[results,requests.#]", "[[{name: other}], 2]")
	})
}

func TestAMissingAccountIsNeverCreated(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		const missing = "there is no ServiceAccount default/ci; create it first"
		server.Apply(on(server), args("")).Failed(missing)
		server.Check(on(server), args("")).Succeeded("Secret db is set to be linked to ServiceAccount default/ci for mount.").Warned(missing)
		server.Apply(on(server), args("state: absent")).Succeeded("Secret db is not linked to ServiceAccount default/ci for mount.")
		listed := server.Apply(on(server), args("state: list")).Succeeded("ServiceAccount default/ci is absent.")
		valuetest.EqualAt(t, listed.Returned, "module_results.[exists,results,image_pull_secrets]", "[false, [], []]")
	})
}

func TestSaltsNameIsTheSecretOrInAListTheAccount(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ServiceAccount, "ci", "secrets: [{name: db}]")
		named := func(name string) *task { return &task{connection: server.Connection(), saltName: name} }
		server.Apply(named("db"), "{service_account: ci, namespace: default}").Succeeded("Secret db is linked to ServiceAccount default/ci for mount.")
		server.Apply(named("any ID"), args("")).Succeeded("Secret db is linked to ServiceAccount default/ci for mount.")
		server.Apply(named("ci"), "{state: list, namespace: default}").Succeeded("ServiceAccount default/ci exists.")
	})
}

func TestInvalidOptions(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Apply(on(server), args("for: []")).Failed("give mount, pull or both")
		server.Apply(on(server), "namespace: A").Failed("option service_account:").Failed("option namespace:").Failed("option secret:")
	})
}
