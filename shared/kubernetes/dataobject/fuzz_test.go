package dataobject

import (
	"maps"
	"testing"

	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

func FuzzBackupRecord(f *testing.F) {
	f.Add(`{"format": 1, "uid": "u", "resourceVersion": "7", "object": {"kind": "Secret", "type": "T", "metadata": {"name": "s"}}}`, "\xff\x00")
	f.Add(`{"format": 1, "object": {"metadata": {"name": "other"}}}`, "")
	f.Add(`{"format": 2}`, "x")
	f.Fuzz(func(t *testing.T, record, content string) {
		ref, data := kubeapi.Ref{Kind: kubeapi.Secret, Namespace: "n", Name: "s"}, Data{"key": content}
		stored := kubeapi.NewObject(backupRef(ref))
		stored.Metadata.Annotations = value.MapOf(backupAnnotation, record)
		setData(stored, data)
		read, err := parseBackup(ref, stored)
		if err != nil {
			return
		}
		if read.original.Metadata.Name != ref.Name || !maps.Equal(DataOf(read.original), data) {
			t.Errorf("it would restore %s", value.JSON(read.original.Document()))
		}
		again, err := parseBackup(ref, newBackup(ref, read.original).stored)
		if err != nil || !value.Equal(again.original.Document(), read.original.AsNew().Document()) {
			t.Errorf("%s is not what its own copy restores: %v", value.JSON(read.original.Document()), err)
		}
	})
}
