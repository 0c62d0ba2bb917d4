package dataobject

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

const (
	backupAnnotation = "tenon.cloud/backup"
	backupFormat     = value.Number("1")
	// No replacement takes this long between making its copy and deleting the object.
	abandonedAfter = 10 * time.Minute
)

// backup is the copy of an object that is kept while the object is replaced. It has the object's
// data, and the rest in an annotation, where no controller acts on it. Its methods accept nil.
type backup struct {
	kubeapi.Ref
	stored *value.Map
	// original is the object, ready to be created again.
	original *value.Map
	// uid and version are those of the instance that was copied.
	uid, version string
}

func backupRef(ref kubeapi.Ref) kubeapi.Ref {
	hash := sha256.Sum256([]byte(ref.Name)) // The name itself may leave no room for a prefix.
	ref.Name = fmt.Sprintf("tenon-backup-%x", hash[:10])
	return ref
}

func newBackup(ref kubeapi.Ref, object *value.Map) *backup {
	metadata := object.Map("metadata")
	b := &backup{Ref: backupRef(ref), original: asNew(object), uid: metadata.Text("uid"), version: metadata.Text("resourceVersion")}
	rest := b.original.Clone()
	rest.Delete("data")
	rest.Delete("binaryData")
	record := value.MapOf("format", backupFormat, "uid", b.uid, "resourceVersion", b.version, "object", rest)
	b.stored = blank(b.Ref)
	b.stored.Map("metadata").Set("annotations", value.MapOf(backupAnnotation, string(value.JSON(record))))
	setData(b.stored, DataOf(object))
	return b
}

func readBackup(ctx context.Context, client *kubeapi.Client, ref kubeapi.Ref) (*backup, error) {
	stored, err := client.Get(ctx, backupRef(ref))
	if transport.Status(err) == http.StatusForbidden {
		return nil, nil // A user whose rights are limited to certain names cannot have made one.
	} else if stored == nil {
		return nil, err
	}
	return parseBackup(ref, stored)
}

func parseBackup(ref kubeapi.Ref, stored *value.Map) (*backup, error) {
	record, err := value.ParseMap([]byte(stored.Map("metadata").Map("annotations").Text(backupAnnotation)))
	if err != nil || record.Get("format") != backupFormat || record.Map("object").Map("metadata").Text("name") != ref.Name {
		return nil, fmt.Errorf("%s should be a copy of %s, but is damaged or from a later Tenon; upgrade, or delete it", backupRef(ref), ref)
	}
	b := &backup{backupRef(ref), stored, record.Map("object"), record.Text("uid"), record.Text("resourceVersion")}
	setData(b.original, DataOf(stored))
	return b, nil
}

func (b *backup) isOf(object *value.Map) bool {
	metadata := object.Map("metadata")
	return b != nil && b.uid == metadata.Text("uid") && b.version == metadata.Text("resourceVersion")
}

// isLeftOver tells whether no run can still be relying on the copy.
func (b *backup) isLeftOver(current *value.Map) bool {
	if !b.isOf(current) {
		return b != nil
	}
	made, err := time.Parse(time.RFC3339, b.stored.Map("metadata").Text("creationTimestamp"))
	return err == nil && time.Since(made) > abandonedAfter
}

func (b *backup) store(ctx context.Context, client *kubeapi.Client) (err error) {
	b.stored, err = client.Save(ctx, b.Ref, b.stored)
	return err
}

func (b *backup) discard(ctx context.Context, client *kubeapi.Client) error {
	if b == nil {
		return nil
	}
	return client.Delete(ctx, b.Ref, b.stored)
}
