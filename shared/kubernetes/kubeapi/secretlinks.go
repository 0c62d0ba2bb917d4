package kubeapi

import "tenon/shared/base/value"

// SecretLink is one entry in a service account's list of secrets.
type SecretLink struct {
	Name string

	// source keeps the entry's other fields, such as a namespace or a UID.
	source *value.Map
}

// SecretLinks is a service account's secrets or its imagePullSecrets.
type SecretLinks []SecretLink

func parseSecretLinks(documents []*value.Map) SecretLinks {
	links := make(SecretLinks, len(documents))
	for i, document := range documents {
		links[i] = SecretLink{Name: document.Text("name"), source: document}
	}
	return links
}

// Names returns the names of the secrets, in order.
func (l SecretLinks) Names() []string {
	names := make([]string, len(l))
	for i, link := range l {
		names[i] = link.Name
	}
	return names
}

// Documents returns the entries as the API has them.
func (l SecretLinks) Documents() []any {
	documents := make([]any, len(l))
	for i, link := range l {
		document := link.source.Clone()
		document.SetIf(link.Name != document.Text("name"), "name", link.Name)
		documents[i] = document
	}
	return documents
}
