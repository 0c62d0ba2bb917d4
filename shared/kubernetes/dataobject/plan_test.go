package dataobject

import (
	"net/http"
	"testing"

	"tenon/shared/base/option"
	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/kubetest"
)

// task is the smallest module that uses a Spec.
type task struct{ Spec }

func (t *task) Options() option.Set {
	return t.Spec.Options(option.Set{{Name: "type", Into: &t.Type}, {Name: "decode", Into: &t.Decode, Default: false, AlsoFor: notPresent}}, func() bool { return t.Data != nil })
}

func secret(server *kubetest.Server, data Data) *task {
	return &task{Spec{Ref: kubeapi.Ref{Kind: kubeapi.Secret}, Connection: server.Connection(), Data: data}}
}

func configMap(server *kubetest.Server, data Data) *task {
	return &task{Spec{Ref: kubeapi.Ref{Kind: kubeapi.ConfigMap}, Connection: server.Connection(), Data: data}}
}

func TestCreateUpdateAndDelete(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		first, second := Data{"a": "1", "b": "2"}, Data{"a": "3"}
		server.Check(secret(server, first), "name: db").Succeeded("Secret default/db is set to be created.")
		server.Apply(secret(server, first), "name: db").Succeeded("Secret default/db was created.", "POST secrets/db").
			HasDiff("{data: {}}", "{secret: db, type: Opaque, data: {a: '******', b: '******'}}")
		server.Apply(secret(server, first), "name: db").Succeeded("Secret default/db is as described.")
		server.Apply(secret(server, second), "name: db").Succeeded("Secret default/db was updated.", "PUT secrets/db").
			HasDiff("{data: {a: '******', b: '******'}}", "{data: {a: '****** (changed)'}}")
		valuetest.EqualAt(t, server.Object("secrets/db"), "data", "{a: Mw==}")

		const absent = "{name: db, state: absent}"
		server.Check(secret(server, nil), absent).Succeeded("Secret default/db is set to be deleted.")
		deleted := server.Apply(secret(server, nil), absent).Succeeded("Secret default/db was deleted.", "DELETE secrets/db")
		valuetest.EqualAt(t, deleted.Returned, "module_results.[exists,results,data_keys]", "[false, [{}], []]")
		server.Apply(secret(server, nil), absent).Succeeded("Secret default/db is absent.")
	})
}

func TestCheckModeFailsWhereARealRunWould(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Inject("dry POST secrets/db", kubetest.Forbid)
		server.Check(secret(server, nil), "name: db").Failed("Forbidden")
		server.Put(kubeapi.Secret, "db", "type: Opaque")
		server.Inject("dry DELETE secrets/db", kubetest.Forbid)
		server.Check(secret(server, nil), "{name: db, state: absent}").Failed("Forbidden")
	})
}

func TestInvalidOptions(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		for args, want := range map[string]string{
			"state: absent":                    "option name is required",
			"name: a/b":                        "option name: \"a/b\" is not a valid Kubernetes name",
			"{name: db, namespace: A}":         "option namespace:",
			"{name: db, labels: {v: 1.10}}":    "option labels: key v: expected text, got a number",
			"{name: db, annotations: {v: []}}": "option annotations: key v: expected text, got a list",
			"{name: db, api_timeout: -1}":      "option api_timeout:",
		} {
			server.Apply(secret(server, nil), args).Failed(want)
		}
	})
}

func TestAnUpdateKeepsWhatAnotherWriterJustAdded(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ConfigMap, "app", "{}")
		server.Inject("PUT configmaps/app", transporttest.Before(func() {
			server.Put(kubeapi.ConfigMap, "app", "{metadata: {labels: {theirs: a, old: b}}, data: {theirs: c}, future: 1}")
		}))
		server.Apply(configMap(server, Data{"ours": "d"}), "{name: app, append: true, labels: {old: null, flag: true, count: 2}}").
			Succeeded("ConfigMap default/app was updated.", "PUT configmaps/app")
		valuetest.EqualAt(t, server.Object("configmaps/app"), "[metadata.labels,data,future]",
			"[{theirs: a, flag: 'true', count: '2'}, {theirs: c, ours: d}, 1]")
	})
}

func TestAnExistingSecretKeepsItsType(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.Secret, "db", "type: Opaque")
		task := secret(server, nil)
		task.TypeIfNew = "kubernetes.io/tls"
		server.Apply(task, "name: db").Succeeded("Secret default/db is as described.").Warned("keeps its type Opaque")
	})
}

func TestAnObjectThatWaitsForFinalizers(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.Secret, "db", "{metadata: {finalizers: [a, b], deletionTimestamp: now}, type: Opaque}")
		server.Apply(secret(server, nil), "name: db").Failed("is being deleted; run the task again")
		server.Apply(secret(server, nil), "{name: db, state: absent}").
			Succeeded("Secret default/db is being deleted.").Warned("until its finalizers are removed: a, b.")
	})
}

func TestOnlyStateListShowsASecretsValues(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.Secret, "db", `{type: Opaque, data: {text: aHVudGVyMjI=, binary: /w==}, metadata: {managedFields: [],
			annotations: {note: was hunter22, kubectl.kubernetes.io/last-applied-configuration: older-value}}}`)
		listed := server.Apply(secret(server, nil), "{name: db, state: list, decode: true}").
			Succeeded("Secret default/db exists.").Warned("Key binary is not UTF-8")
		valuetest.EqualAt(t, listed.Returned, "module_results.[decoded,data_keys,results.0.data.text]", "[{text: hunter22}, [binary, text], aHVudGVyMjI=]")

		hidden := []string{"hunter22", "aHVudGVyMjI", "/w==", "older-value", "managedFields"}
		server.Apply(secret(server, nil), "{name: db, decode: true}").Succeeded("Secret default/db is as described.").Hides(hidden...)
		server.Apply(secret(server, nil), "{name: db, annotations: {kubectl.kubernetes.io/last-applied-configuration: null}}").
			Succeeded("Secret default/db was updated.", "PUT secrets/db").Hides(hidden...)
	})
}

func TestListWithoutANameListsTheNamespace(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Inject("GET secrets", kubetest.Reply(http.StatusOK, "{kind: SecretList, items: [{data: {a: MQ==}}]}"))
		listed := server.Apply(secret(server, nil), "state: list").Succeeded("Namespace default holds 1.")
		valuetest.EqualAt(t, listed.Returned, "module_results.results", "[{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, data: {a: MQ==}}]}]")
	})
}

func TestAConfigMapsDiffShowsTextButItsBriefFormDoesNot(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ConfigMap, "app", "data: {same: a, text: old}")
		updated := server.Apply(configMap(server, Data{"same": "a", "text": "new", "binary": "\xff"}), "name: app").
			HasDiff("{data: {same: a, text: old}}", "{data: {same: a, text: new, binary: '******'}}")
		valuetest.EqualAt(t, server.Object("configmaps/app"), "[data,binaryData]", "[{same: a, text: new}, {binary: /w==}]")
		updated.Changes[0].Old, updated.Changes[0].New = updated.Changes[0].Brief.Old, updated.Changes[0].Brief.New
		updated.HasDiff("{data: {text: '******'}}", "{data: {text: '****** (changed)', binary: '******'}}")
	})
}
