package dataobject

import (
	"context"
	"net/http"
	"testing"
	"time"

	"tenon/shared/base/transport/transporttest"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/kubernetes/kubeapi"
	"tenon/shared/kubernetes/kubetest"
)

const (
	// The backup's name and annotation are a stored format, which later versions must still read.
	backupName = "tenon-backup-7bdc25d1694ef984782a"
	backupKey  = "secrets/" + backupName

	createBackup, deleteBackup = "POST " + backupKey, "DELETE " + backupKey
	createSecret, deleteSecret = "POST secrets/db", "DELETE secrets/db"

	oldSecret  = "{metadata: {labels: {app: shop}}, type: old, data: {a: MQ==}}"
	changeType = "{name: db, type: new, force: true}"
)

// withOldSecret runs a test on a server that holds oldSecret.
func withOldSecret(t *testing.T, test func(t *testing.T, server *kubetest.Server)) {
	kubetest.Test(t, func(t *testing.T, server *kubetest.Server) {
		server.Put(kubeapi.Secret, "db", oldSecret)
		test(t, server)
	})
}

func expectSecret(t *testing.T, server *kubetest.Server, secretType string) {
	t.Helper()
	valuetest.EqualAt(t, server.Object("secrets/db"), "[type,metadata.labels,data]", "["+secretType+", {app: shop}, {a: MQ==}]")
}

// leaveOnlyTheBackup makes a replacement fail after it has deleted the secret.
func leaveOnlyTheBackup(server *kubetest.Server) {
	server.Inject(createSecret, kubetest.Forbid, kubetest.Forbid)
	server.Apply(secret(server, nil), changeType).Failed("the old one is kept in "+backupName, createBackup, deleteSecret)
}

// leaveBoth makes a replacement fail just before it deletes the secret.
func leaveBoth(server *kubetest.Server) {
	server.Inject(deleteSecret, kubetest.Forbid)
	server.Apply(secret(server, nil), changeType).Failed("Forbidden", createBackup)
}

func TestWhatNeedsForce(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		server.Apply(secret(server, nil), "{name: db, type: new}").Failed("its type cannot change from old to new; set force")
		server.Apply(secret(server, Data{"a": "2"}), "{name: db, immutable: true}").Succeeded("Secret default/db was updated.", "PUT secrets/db")
		server.Apply(secret(server, Data{"a": "3"}), "name: db").Failed("it is immutable; set force")
		server.Apply(secret(server, nil), "{name: db, immutable: false}").Failed("it is immutable; set force")
		server.Apply(secret(server, nil), "{name: db, labels: {a: b}}").Succeeded("Secret default/db was updated.", "PUT secrets/db")
		server.Put(kubeapi.Secret, "db", "{metadata: {finalizers: [f]}, type: old}")
		server.Apply(secret(server, nil), changeType).Failed("finalizers would hold up its deletion")
	})
}

func TestAReplacementKeepsABackupUntilItEnds(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		server.Check(secret(server, nil), changeType).Succeeded("Secret default/db is set to be replaced.")
		server.Apply(secret(server, nil), changeType).
			Succeeded("Secret default/db was replaced.", createBackup, deleteSecret, createSecret, deleteBackup).
			HasDiff("{type: old}", "{type: new}")
		expectSecret(t, server, "new")
	})
}

func TestAReplacementWritesNothingIfAnyStepWouldBeRefused(t *testing.T) {
	for _, step := range []string{createBackup, deleteSecret, createSecret, deleteBackup} {
		withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
			server.Inject("dry "+step, kubetest.Forbid)
			server.Apply(secret(server, nil), changeType).Failed("Forbidden")
		})
	}
}

func TestTheOldObjectIsRestoredIfTheNewOneIsRefused(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		server.Inject(createSecret, kubetest.Forbid)
		server.Apply(secret(server, nil), changeType).Failed("the old one was put back", createBackup, deleteSecret, createSecret, deleteBackup)
		expectSecret(t, server, "old")
	})
}

func TestTheOldObjectIsRestoredAfterASignal(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		server.Inject(createSecret, func(http.ResponseWriter, func(http.ResponseWriter)) { cancel() })
		server.Execute(ctx, secret(server, nil), changeType, false).
			Failed("the old one was put back", createBackup, deleteSecret, createSecret, deleteBackup)
		expectSecret(t, server, "old")
	})
}

func TestAReplacementSurvivesALostReplyAtAnyStep(t *testing.T) {
	for _, step := range []string{createBackup, deleteSecret, createSecret, deleteBackup} {
		withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
			server.Inject(step, transporttest.LoseReply)
			if out := server.Apply(secret(server, nil), changeType); out.Err != nil || !out.Changed || server.Object(backupKey) != nil {
				t.Errorf("%s: got %s, and the backup %v", step, out.Message, server.Object(backupKey))
			}
			expectSecret(t, server, "new")
		})
	}
}

func TestTheBackupsFormat(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		leaveOnlyTheBackup(server)
		const record = `{"format": 1, "uid": "uid-1", "resourceVersion": "1", "object": ` +
			`{"apiVersion": "v1", "kind": "Secret", "metadata": {"labels": {"app": "shop"}, "name": "db"}, "type": "old"}}`
		valuetest.EqualAt(t, server.Object(backupKey), "{data,type,metadata.labels,metadata.annotations}",
			"{data: {a: MQ==}, annotations: {tenon.cloud/backup: "+string(value.JSON(record))+"}}")
	})
}

func TestTheNextRunAfterAnInterruptedReplacement(t *testing.T) {
	const restored = "Secret default/db was put back. An interrupted replacement had left only its copy, " + backupName + "."
	for name, next := range map[string]func(*testing.T, *kubetest.Server){
		"finishes it": func(t *testing.T, server *kubetest.Server) {
			server.Apply(secret(server, nil), changeType).Succeeded(restored, createSecret, deleteBackup)
			expectSecret(t, server, "new")
		},
		"restores the old object without force": func(t *testing.T, server *kubetest.Server) {
			server.Apply(secret(server, nil), "{name: db, type: new}").Failed("set force", createSecret, deleteBackup)
			expectSecret(t, server, "old")
		},
		"deletes the backup for state absent": func(_ *testing.T, server *kubetest.Server) {
			server.Apply(secret(server, nil), "{name: db, state: absent}").Succeeded("Secret default/db was deleted.", deleteBackup)
		},
		"warns for state list": func(_ *testing.T, server *kubetest.Server) {
			server.Apply(secret(server, nil), "{name: db, state: list}").Succeeded("Secret default/db is absent.").Warned("was interrupted")
		},
	} {
		t.Run(name, func(t *testing.T) {
			withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
				leaveOnlyTheBackup(server)
				next(t, server)
			})
		})
	}
}

func TestABackupIsLeftAloneWhileAnotherRunMayNeedIt(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		leaveBoth(server)
		time.Sleep(10 * time.Minute)
		server.Apply(secret(server, nil), "name: db").Succeeded("Secret default/db is as described.")
		time.Sleep(time.Second)
		server.Apply(secret(server, nil), "name: db").
			Succeeded("Secret default/db was rid of the copy that an interrupted replacement left.", deleteBackup)
	})
}

func TestABackupOfAnOlderVersionIsNotReused(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		leaveBoth(server)
		server.Put(kubeapi.Secret, "db", "{metadata: {uid: uid-1}, type: old, data: {a: Mg==}}")
		server.Apply(secret(server, nil), changeType).
			Succeeded("Secret default/db was replaced.", deleteBackup, createBackup, deleteSecret, createSecret, deleteBackup)
	})
}

func TestADeleteRemovesTheBackupFirst(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		leaveBoth(server)
		server.Apply(secret(server, nil), "{name: db, state: absent}").Succeeded("Secret default/db was deleted.", deleteBackup, deleteSecret)
	})
}

func TestABackupThatCannotBeRead(t *testing.T) {
	withOldSecret(t, func(t *testing.T, server *kubetest.Server) {
		server.Inject("GET "+backupKey, kubetest.Forbid)
		server.Apply(secret(server, nil), "name: db").Succeeded("Secret default/db is as described.")
		for _, record := range []string{"[", `{"format": 2, "object": {"metadata": {"name": "db"}}}`, `{"format": 1, "object": {"metadata": {"name": "other"}}}`} {
			server.Put(kubeapi.Secret, backupName, "metadata: {annotations: {tenon.cloud/backup: '"+record+"'}}")
			server.Apply(secret(server, nil), "name: db").Failed("is damaged or from a later Tenon")
		}
	})
}
