package dataobject

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/kubernetes/kubeapi"
)

const (
	backupAnnotation = "tenon.cloud/backup"
	backupFormat     = value.Number("1")
	// abandonedAfter is longer than any replacement takes from storing its backup to deleting the object.
	abandonedAfter = 10 * time.Minute
)

// backup is a copy of an object, kept in the cluster while the object is replaced. It is a second
// object of the same kind, with the same data. The other fields are in an annotation, so that no
// controller acts on their labels, owners or type.
type backup struct {
	// ref and stored are the second object.
	ref    kubeapi.Ref
	stored *kubeapi.Object
	// original is the object that was copied, ready to be created again.
	original *kubeapi.Object
	// uid and resourceVersion identify the version that was copied.
	uid, resourceVersion string
}

// backupRef names the backup of an object. It uses a hash, since a name may be too long for a prefix.
func backupRef(ref kubeapi.Ref) kubeapi.Ref {
	hash := sha256.Sum256([]byte(ref.Name))
	ref.Name = fmt.Sprintf("tenon-backup-%x", hash[:10])
	return ref
}

// newBackup returns a backup of an object, not yet stored.
func newBackup(ref kubeapi.Ref, object *kubeapi.Object) *backup {
	b := &backup{
		ref:             backupRef(ref),
		stored:          kubeapi.NewObject(backupRef(ref)),
		original:        object.AsNew(),
		uid:             object.Metadata.UID,
		resourceVersion: object.Metadata.ResourceVersion,
	}
	withoutData := b.original.Clone()
	withoutData.Data, withoutData.BinaryData = nil, nil
	record := value.MapOf("format", backupFormat, "uid", b.uid, "resourceVersion", b.resourceVersion, "object", withoutData.Document())
	b.stored.Metadata.Annotations = value.MapOf(backupAnnotation, string(value.JSON(record)))
	setData(b.stored, DataOf(object))
	return b
}

// readBackup returns the stored backup of the object that ref names, or nil if there is none.
func readBackup(ctx context.Context, client *kubeapi.Client, ref kubeapi.Ref) (*kubeapi.Object, error) {
	stored, err := client.Get(ctx, backupRef(ref))
	if kubeapi.IsForbidden(err) {
		return nil, nil // A user who may use only certain names cannot have stored a backup.
	}
	return stored, err
}

func isBackup(object *kubeapi.Object) bool { return object.Metadata.Annotations.Has(backupAnnotation) }

func parseBackup(ref kubeapi.Ref, stored *kubeapi.Object) (*backup, error) {
	record, err := value.ParseMap([]byte(stored.Metadata.Annotations.Text(backupAnnotation)))
	original := kubeapi.ParseObject(record.Map("object"))
	if err != nil || record.Get("format") != backupFormat || original.Metadata.Name != ref.Name {
		return nil, fmt.Errorf("%s should be a copy of %s, but is damaged or from a later Tenon; upgrade Tenon, or delete the copy", backupRef(ref), ref)
	}
	setData(original, DataOf(stored))
	return &backup{
		ref:             backupRef(ref),
		stored:          stored,
		original:        original,
		uid:             record.Text("uid"),
		resourceVersion: record.Text("resourceVersion"),
	}, nil
}

// matches tells whether this is a backup of exactly that version of the object.
func (b *backup) matches(object *kubeapi.Object) bool {
	return b.uid == object.Metadata.UID && b.resourceVersion == object.Metadata.ResourceVersion
}

// isStale tells whether the backup is safe to delete. A recent backup of the current version is not,
// because another run may be about to delete the object.
func (b *backup) isStale(current *kubeapi.Object) bool {
	if !b.matches(current) {
		return true
	}
	created, err := time.Parse(time.RFC3339, b.stored.Metadata.CreationTimestamp)
	return err == nil && time.Since(created) > abandonedAfter
}

// removal is the line of a diff that shows that the backup is deleted.
func (b *backup) removal() engine.Change { return engine.Change{Field: "backup", Old: b.ref.Name} }
