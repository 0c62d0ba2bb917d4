package dataobject

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/kubernetes/kubeapi"
)

// appliedAnnotations are those in which kubectl and kapp keep the whole object as they last applied it.
var appliedAnnotations = []string{"kubectl.kubernetes.io/last-applied-configuration", "kapp.k14s.io/original"}

// holdsSecretValues tells whether an annotation is one in which other tools copy a secret's data.
func holdsSecretValues(annotation string) bool {
	return slices.Contains(appliedAnnotations, annotation) || annotation == "openshift.io/token-secret.value"
}

// blankOldValues empties each value in those annotations that the secret no longer holds. The keys stay,
// because the next `kubectl apply` removes only keys that it finds there.
func blankOldValues(secret *kubeapi.Object) {
	data := DataOf(secret)
	for _, annotation := range appliedAnnotations {
		parsed, _ := value.ParseJSON([]byte(secret.Metadata.Annotations.Text(annotation))) // Any other text is not those tools'.
		applied, _ := parsed.(*value.Map)
		blanked := false
		for field, encode := range map[string]func(string) string{"data": encodeBase64, "stringData": func(text string) string { return text }} {
			values := applied.Map(field)
			for _, key := range values.Keys() {
				if old := values.Text(key); old != "" && old != encode(data[key]) {
					values.Set(key, "")
					blanked = true
				}
			}
		}
		secret.Metadata.Annotations.SetIf(blanked, annotation, string(value.JSON(applied)))
	}
}
