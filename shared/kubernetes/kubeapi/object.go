package kubeapi

import (
	"maps"
	"slices"

	"tenon/shared/base/value"
)

// Object is a Secret, a ConfigMap or a ServiceAccount. Its fields are the ones that Tenon uses. It
// also keeps the document that it was parsed from, so all other fields survive an update.
type Object struct {
	Kind     Kind
	Metadata Metadata

	// Type is set only in a Secret.
	Type string
	// Immutable, Data and BinaryData belong to a Secret or a ConfigMap. The values are as in the API:
	// base64, except in a ConfigMap's Data. A nil map is a field that is absent.
	Immutable        bool
	Data, BinaryData map[string]string

	// Secrets and ImagePullSecrets belong to a ServiceAccount.
	Secrets, ImagePullSecrets SecretLinks

	source *value.Map
}

// Metadata is an object's metadata.
type Metadata struct {
	Name, Namespace string
	// Labels and Annotations keep the order of their keys, which shows in a diff. Nil means absent.
	Labels, Annotations *value.Map
	Finalizers          []string

	// The server sets these. The timestamps are in RFC 3339.
	UID, ResourceVersion                 string
	CreationTimestamp, DeletionTimestamp string
}

// NewObject returns an object that has only a kind, a name and a namespace.
func NewObject(ref Ref) *Object {
	return &Object{Kind: ref.Kind, Metadata: Metadata{Name: ref.Name, Namespace: ref.Namespace}, source: value.MapOf("apiVersion", "v1")}
}

// ParseObject reads an object from its JSON document. A field of the wrong type reads as absent.
func ParseObject(document *value.Map) *Object {
	return &Object{
		Kind:             Kind(document.Text("kind")),
		Metadata:         parseMetadata(document.Map("metadata")),
		Type:             document.Text("type"),
		Immutable:        document.Get("immutable") == true,
		Data:             parseTexts(document.Map("data")),
		BinaryData:       parseTexts(document.Map("binaryData")),
		Secrets:          parseSecretLinks(document.Maps("secrets")),
		ImagePullSecrets: parseSecretLinks(document.Maps("imagePullSecrets")),
		source:           document,
	}
}

func parseMetadata(document *value.Map) Metadata {
	return Metadata{
		Name:              document.Text("name"),
		Namespace:         document.Text("namespace"),
		Labels:            cloneUnlessNil(document.Map("labels")),
		Annotations:       cloneUnlessNil(document.Map("annotations")),
		Finalizers:        value.Only[string](document.List("finalizers")),
		UID:               document.Text("uid"),
		ResourceVersion:   document.Text("resourceVersion"),
		CreationTimestamp: document.Text("creationTimestamp"),
		DeletionTimestamp: document.Text("deletionTimestamp"),
	}
}

// Document returns the object's JSON document: the one that it was parsed from, with the fields that
// have changed since then set or removed.
func (o *Object) Document() *value.Map {
	return patch(o.source, ParseObject(o.source).fields(), o.fields())
}

// fields encodes the struct's fields. One that is absent has the value nil.
func (o *Object) fields() *value.Map {
	source := o.source.Map("metadata")
	return value.MapOf(
		"kind", textOrNil(string(o.Kind)),
		"metadata", patch(source, parseMetadata(source).fields(), o.Metadata.fields()),
		"type", textOrNil(o.Type),
		"immutable", o.Immutable,
		"data", textsOrNil(o.Data),
		"binaryData", textsOrNil(o.BinaryData),
		"secrets", o.Secrets.Documents(),
		"imagePullSecrets", o.ImagePullSecrets.Documents(),
	)
}

func (m Metadata) fields() *value.Map {
	return value.MapOf(
		"name", textOrNil(m.Name),
		"namespace", textOrNil(m.Namespace),
		"labels", mapOrNil(m.Labels),
		"annotations", mapOrNil(m.Annotations),
		"finalizers", value.ListOf(m.Finalizers),
		"uid", textOrNil(m.UID),
		"resourceVersion", textOrNil(m.ResourceVersion),
		"creationTimestamp", textOrNil(m.CreationTimestamp),
		"deletionTimestamp", textOrNil(m.DeletionTimestamp),
	)
}

// Clone returns a copy that can be edited without affecting o.
func (o *Object) Clone() *Object {
	c := *o
	c.Metadata.Labels, c.Metadata.Annotations = cloneUnlessNil(o.Metadata.Labels), cloneUnlessNil(o.Metadata.Annotations)
	c.Metadata.Finalizers = slices.Clone(o.Metadata.Finalizers)
	c.Data, c.BinaryData = maps.Clone(o.Data), maps.Clone(o.BinaryData)
	c.Secrets, c.ImagePullSecrets = slices.Clone(o.Secrets), slices.Clone(o.ImagePullSecrets)
	return &c
}

// AsNew returns a copy that can be created: it lacks the metadata that the server sets on creation.
func (o *Object) AsNew() *Object {
	document := o.Document()
	metadata := document.Map("metadata").Clone()
	for _, field := range []string{"uid", "resourceVersion", "creationTimestamp", "managedFields", "selfLink"} {
		metadata.Delete(field)
	}
	document.Set("metadata", metadata)
	return ParseObject(document)
}

// IsTerminating tells whether the object has been deleted and is waiting for its finalizers.
func (o *Object) IsTerminating() bool { return o.Metadata.DeletionTimestamp != "" }

// patch copies source, and applies to the copy each field that differs between before and after.
func patch(source, before, after *value.Map) *value.Map {
	patched := source.Clone()
	for field, v := range after.All() {
		switch {
		case value.Equal(before.Get(field), v):
		case v == nil:
			patched.Delete(field)
		default:
			patched.Set(field, v)
		}
	}
	return patched
}

func parseTexts(document *value.Map) map[string]string {
	if document == nil {
		return nil
	}
	texts := make(map[string]string, document.Len())
	for _, key := range document.Keys() {
		texts[key] = document.Text(key)
	}
	return texts
}

func textsOrNil(texts map[string]string) any {
	if texts == nil {
		return nil
	}
	document := value.MapOf()
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		document.Set(key, texts[key])
	}
	return document
}

func textOrNil(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func mapOrNil(m *value.Map) any {
	if m == nil {
		return nil
	}
	return m
}

func cloneUnlessNil(m *value.Map) *value.Map {
	if m == nil {
		return nil
	}
	return m.Clone()
}
