package occonfigmap

import (
	"testing"

	"tenon/shared/base/files/filestest"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/kubetest"
)

func on(server *kubetest.Server) *task {
	server.Files = filestest.Server{"mem://app.ini": "a=1\r\n", "mem://logo": "\xff"}
	return &task{spec: dataobject.Spec{Connection: server.Connection()}}
}

func TestLiteralsAndFilesAreCombined(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Apply(on(server), "{name: app, data: {text: a, port: 80}, from_file: {ini: 'mem://app.ini', logo: 'mem://logo'}}").
			Succeeded("ConfigMap default/app was created.", "POST configmaps/app").
			Warned("YAML read the value of key port as a number, so it is stored as 80")
		valuetest.EqualAt(t, server.Object("configmaps/app"), "{data,binaryData,type}", `{data: {text: a, port: '80', ini: "a=1\r\n"}, binaryData: {logo: /w==}}`)
	})
}

func TestNoSourceKeepsTheDataAndAnEmptyOneRemovesIt(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.ConfigMap, "app", "{data: {a: b}, binaryData: {logo: /w==}}")
		server.Apply(on(server), "name: app").Succeeded("ConfigMap default/app is as described.")
		server.Apply(on(server), "{name: app, from_literal: {}}").Succeeded("ConfigMap default/app was updated.", "PUT configmaps/app")
		valuetest.EqualAt(t, server.Object("configmaps/app"), "{data,binaryData}", "{data: {}}")
	})
}

func TestAllProblemsAreReportedAtOnce(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Apply(on(server), "{name: app, data: {list: [], a b: c, ini: d}, from_file: {ini: 'mem://app.ini', other: 'mem://missing'}}").
			Failed("key list: expected text, got a list").Failed(`the key that starts "a "`).Failed("key ini is given twice").Failed("mem://missing")
	})
}

func TestOnlyStatePresentReadsFiles(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		for _, state := range []string{"absent", "list"} {
			server.Apply(on(server), "{name: app, from_file: {a: 'mem://missing'}, state: "+state+"}").Succeeded("ConfigMap default/app is absent.")
		}
	})
}
