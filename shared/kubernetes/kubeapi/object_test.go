package kubeapi

import (
	"testing"

	"tenon/shared/base/value"
)

func parse(t *testing.T, text string) *value.Map {
	t.Helper()
	document, err := value.ParseMap([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// expectDocument also compares the order of the keys.
func expectDocument(t *testing.T, got *value.Map, want string) {
	t.Helper()
	if got, want := string(value.JSON(got)), string(value.JSON(parse(t, want))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnUneditedObjectKeepsItsDocument(t *testing.T) {
	for _, text := range []string{
		"{kind: Secret, future: [1], metadata: {name: s, labels: {z: a, a: z}, creationTimestamp: null}, immutable: false, data: {z: '', a: ''}}",
		"{kind: ServiceAccount, secrets: [{name: a, uid: u}, {}], imagePullSecrets: null}",
		"{kind: 1, metadata: text, data: [], type: {}}",
	} {
		expectDocument(t, ParseObject(parse(t, text)).Clone().Document(), text)
	}
}

func TestAnEditChangesOnlyItsOwnFields(t *testing.T) {
	const text = `{kind: ConfigMap, metadata: {ownerReferences: [o], labels: {a: b}}, immutable: true,
		data: {k: v}, binaryData: {b: /w==}, secrets: [{name: old, namespace: other}], future: 1}`
	original := ParseObject(parse(t, text))
	edited := original.Clone()
	edited.Metadata.Labels.Set("c", "d")
	edited.Data["k"] = "new"
	edited.Immutable, edited.BinaryData = false, nil
	edited.Secrets = append(edited.Secrets, SecretLink{Name: "new"})

	expectDocument(t, edited.Document(), `{kind: ConfigMap, metadata: {ownerReferences: [o], labels: {a: b, c: d}}, immutable: false,
		data: {k: new}, secrets: [{name: old, namespace: other}, {name: new}], future: 1}`)
	expectDocument(t, original.Document(), text)
}

func TestAsNewDropsWhatTheServerSets(t *testing.T) {
	const text = "metadata: {name: s, uid: u, resourceVersion: '1', creationTimestamp: t, managedFields: [], selfLink: l, ownerReferences: [o]}"
	stored := ParseObject(parse(t, text))
	expectDocument(t, stored.AsNew().Document(), "metadata: {name: s, ownerReferences: [o]}")
	expectDocument(t, stored.Document(), text)
}
