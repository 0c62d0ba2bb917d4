package secrettask

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tenon/shared/base/files/filestest"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/kubetest"
)

const created, create = "Secret default/db was created.", "POST secrets/db"

var sourceFiles = filestest.Server{
	"mem://folder/a": "1\n",
	"mem://folder/b": "\xff",
	"mem://app.env":  "A=1\nB='quoted'\n",
	"mem://bad.env":  "A=1\nhunter22\n",
	"mem://empty":    "",
}

func on(server *kubetest.Server) *Task {
	return &Task{Spec: dataobject.Spec{Connection: server.Connection()}}
}

func stored(server *kubetest.Server) (data dataobject.Data, secretType string) {
	secret := kubeapi.ParseObject(server.Object("secrets/db"))
	return dataobject.DataOf(secret), secret.Type
}

func TestEachSource(t *testing.T) {
	type data = dataobject.Data
	for _, c := range []struct {
		source   string
		want     data
		wantType string
		warnings []string
	}{
		{"data: {}", data{}, "Opaque", nil},
		{"data: {a: ' x ', pin: 1234}", data{"a": " x ", "pin": "1234"}, "Opaque", []string{"key pin is a number"}},
		{`data_base64: {a: "/w\n =="}`, data{"a": "\xff"}, "Opaque", nil},
		{"files: ['mem://folder/a', {name: c, path: 'mem://folder/b'}]", data{"a": "1\n", "c": "\xff"}, "Opaque", nil},
		{"contents: [{path: /tmp/a, data: x}]", data{"a": "x"}, "Opaque", nil},
		{"from_dir: 'mem://folder'", data{"a": "1\n", "b": "\xff"}, "Opaque", nil},
		{"from_env_file: 'mem://app.env'", data{"A": "1", "B": "'quoted'"}, "Opaque", []string{"line 2: the value of B has quotes"}},
		{"data: {.dockercfg: x}", data{".dockercfg": "x"}, "kubernetes.io/dockercfg", nil},
		{"data: {.dockercfg: x}, type: mine", data{".dockercfg": "x"}, "mine", nil},
		{"data: {.dockercfg: x}, files: ['mem://empty']", data{".dockercfg": "x", "empty": ""}, "Opaque", nil},
		{
			"docker_registry: {server: r.test, user: u, password: p}, data: {a: x}",
			data{"a": "x", ".dockerconfigjson": `{"auths":{"r.test":{"username":"u","password":"p","auth":"dTpw"}}}`},
			"kubernetes.io/dockerconfigjson", nil,
		},
	} {
		kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
			server.Files = sourceFiles
			server.Apply(on(server), "{name: db, "+c.source+"}").Succeeded(created, create).Warned(c.warnings...)
			if got, gotType := stored(server); !maps.Equal(got, c.want) || gotType != c.wantType {
				t.Errorf("%s: got %q of type %s", c.source, got, gotType)
			}
		})
	}
}

func TestABadSourceFailsWithoutShowingAValue(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Files = maps.Clone(sourceFiles)
		server.Files["mem://large"] = strings.Repeat("x", maxData)
		for source, want := range map[string]string{
			"data: {a: 1.10}":                         "option data: key a: expected text, got a number",
			"data: {'a:hunter22': null}":              `the key that starts "a:" is not valid`,
			"data_base64: {'a=hunter22': '!'}":        `the key that starts "a=" is not valid`,
			"data_base64: {a: hunter22!}":             "key a is not text in base64",
			"data: {a: x}, files: ['mem://folder/a']": "option files: key a is given twice",
			"data: {a: x}, generate: {a: {}}":         "option generate: key a is given twice",
			"files: []":                               "the sources hold no key",
			"files: ['mem://large']":                  "pass the limit of 4 MiB",
			"from_dir: 'mem://nothing'":               "holds no plain file",
			"from_env_file: 'mem://empty'":            "holds no KEY=VALUE line",
			"from_env_file: 'mem://bad.env'":          "line 2 is not KEY=VALUE",
			"generate: {a: {characters: aa}}":         "key a: it needs at least two characters",
			"generate: {a: {length: 4097}}":           "key a: it needs a length up to 4096",
		} {
			server.Apply(on(server), "{name: db, "+source+"}").Failed(want).Hides("hunter22")
		}
	})
}

func TestEveryMissingFileIsNamedButOnlyForStatePresent(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		const sources = "name: db, files: ['mem://one', 'mem://two'], from_env_file: 'mem://three'"
		server.Apply(on(server), "{"+sources+"}").Failed("mem://one").Failed("mem://two").Failed("mem://three")
		server.Apply(on(server), "{"+sources+", state: absent}").Succeeded("Secret default/db is absent.")
	})
}

func TestNoSourceKeepsTheData(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.Secret, "db", "{type: Opaque, data: {a: MQ==}}")
		server.Apply(on(server), "name: db").Succeeded("Secret default/db is as described.")
	})
}

func TestAGeneratedValueIsMadeOnce(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		const args = "{name: db, generate: {password: {}, code: {length: 200, characters: c-aé}}}"
		first := server.Apply(on(server), args).Succeeded(created, create)
		data, _ := stored(server)
		first.Hides(data["password"])
		if !regexp.MustCompile(`^[a-zA-Z0-9]{32} [abcé]{200}$`).MatchString(data["password"]+" "+data["code"]) || !strings.Contains(data["code"], "b") {
			t.Errorf("got %q", data)
		}
		server.Apply(on(server), args).Succeeded("Secret default/db is as described.")
	})
}

func newKeyPair(t *testing.T) (certificate, key string) {
	public, private, keyErr := ed25519.GenerateKey(nil)
	certificateDER, certificateErr := x509.CreateCertificate(rand.Reader, new(x509.Certificate), new(x509.Certificate), public, private)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(keyErr, certificateErr, err); err != nil {
		t.Fatal(err)
	}
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return encode("CERTIFICATE", certificateDER), encode("PRIVATE KEY", keyDER)
}

func TestACertificateMustMatchItsKey(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		certificate, key := newKeyPair(t)
		_, otherKey := newKeyPair(t)
		server.Files = filestest.Server{"mem://crt": certificate, "mem://key": key, "mem://other": otherKey}
		server.Apply(on(server), "{name: db, tls: {cert_file: 'mem://crt', key_file: 'mem://other'}}").Failed("are not a certificate and its key")
		server.Apply(on(server), "{name: db, tls: {cert_file: 'mem://crt', key_file: 'mem://key'}}").Succeeded(created, create)
		if data, secretType := stored(server); !maps.Equal(data, dataobject.Data{"tls.crt": certificate, "tls.key": key}) || secretType != "kubernetes.io/tls" {
			t.Errorf("got %q of type %s", data, secretType)
		}
	})
}

func TestDeleteAfterRemovesFilesOnlyAfterARealRunThatSucceeds(t *testing.T) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		folder := t.TempDir()
		path, link := filepath.Join(folder, "key"), filepath.Join(folder, "link")
		if err := errors.Join(os.WriteFile(path, []byte("x"), 0o600), os.Symlink(path, link)); err != nil {
			t.Fatal(err)
		}
		args := func(more string) string { return "{name: db, delete_after: true, " + more + "}" }
		source := "files: ['" + path + "']"
		server.Apply(on(server), args("from_dir: '"+folder+"'")).Failed("it cannot be used with from_dir")
		server.Apply(on(server), args("files: ['"+link+"']")).Failed("only absolute paths of plain files")
		server.Apply(on(server), args("files: ['mem://folder/a']")).Failed("only absolute paths of plain files")
		server.Apply(on(server), args(source+", state: absent")).Succeeded("Secret default/db is absent.")
		server.Check(on(server), args(source)).Succeeded("Secret default/db is set to be created.")
		server.Inject(create, kubetest.Forbid)
		server.Apply(on(server), args(source)).Failed("Forbidden")

		server.Apply(on(server), args(source)).Succeeded(created, create) // So the file was still there.
		if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("the file is still there: %v", err)
		}
	})
}
