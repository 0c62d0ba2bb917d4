package salt

import (
	"fmt"
	"os"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

const kubernetesPrefix = "kubernetes."

// Kubernetes is the Settings of a function that reaches a cluster. The keys are saltext-kubernetes'.
var Kubernetes = &Settings{
	Keys: strings.Fields(`kubernetes.kubeconfig kubernetes.kubeconfig-data kubernetes.context kubernetes.host
		kubernetes.api_key kubernetes.username kubernetes.password kubernetes.client_cert kubernetes.client_key
		kubernetes.ca_cert kubernetes.verify_ssl kubernetes.proxy kubernetes.no_proxy
		kubernetes.in_cluster kubernetes.exec kubernetes.api_key_prefix`),
	profileHelp: "The key of the minion's configuration or pillar that holds the `kubernetes.*` settings to use.",
	credentials: kubernetesCredentials,
}

// kubernetesCredentials passes the settings on without their prefix. As in saltext-kubernetes,
// KUBE_CONFIG_PATH and KUBE_CTX override them, unless a profile is given.
func kubernetesCredentials(found *value.Map, profile string) *runenv.Credentials {
	credentials := &runenv.Credentials{Origin: "Salt's kubernetes.* settings", Settings: value.MapOf()}
	for key, v := range found.All() {
		credentials.Settings.Set(strings.TrimPrefix(key, kubernetesPrefix), v)
	}
	for name, variable := range map[string]string{"kubeconfig": "KUBE_CONFIG_PATH", "context": "KUBE_CTX"} {
		credentials.Settings.SetIf(profile == "" && os.Getenv(variable) != "", name, os.Getenv(variable))
	}
	if profile != "" {
		credentials.Origin, credentials.IsChosen = fmt.Sprintf("profile %q", profile), true
		if found.Len() == 0 {
			credentials.Err = emptyProfileError(kubernetesPrefix)
		}
	}
	return credentials
}
