package kubeapi

import (
	"errors"

	"tenon/shared/base/option"
)

// settings says how to reach a cluster, under the names of kubernetes.core's options.
type settings struct {
	kubeconfig                    any
	context, host                 string
	apiKey, username, password    string
	caCert, clientCert, clientKey string
	verify                        *bool
	proxy, noProxy                string
	proxyHeaders                  proxyHeaders
	impersonateUser               string
	impersonateGroups             []string
	persist                       *bool
}

func (s *settings) Options() option.Set {
	return option.Set{
		{
			Name: "kubeconfig", Into: &s.kubeconfig,
			Help: "A kubeconfig: its path, several paths with `:` between, or its content as a mapping. By default `" +
				openShiftKubeconfig + "` if it exists, else `KUBECONFIG` or `~/.kube/config`, else the pod's service account.",
		},
		{Name: "context", Into: &s.context, Help: "The kubeconfig's context to use, instead of its current one."},
		{Name: "host", Into: &s.host, Help: "The API server's URL. With credentials beside it, no kubeconfig is read."},
		{Name: "api_key", Into: &s.apiKey, Secret: true, Help: "A token to sign in with."},
		{Name: "username", Into: &s.username, Help: "A user for HTTP's basic authentication."},
		{Name: "password", Into: &s.password, Secret: true, Help: "That user's password."},
		{Name: "ca_cert", Aliases: []string{"ssl_ca_cert"}, Into: &s.caCert, Help: "A PEM file of the authorities to trust."},
		{Name: "client_cert", Aliases: []string{"cert_file"}, Into: &s.clientCert, Help: "A PEM file with a certificate to sign in with."},
		{Name: "client_key", Aliases: []string{"key_file"}, Into: &s.clientKey, Help: "A PEM file with its key, unless `client_cert` holds it."},
		{
			Name: "validate_certs", Aliases: []string{"verify_ssl"}, Into: &s.verify,
			Help: "Whether to check the server's certificate. By default the kubeconfig's setting, or else true.",
		},
		{Name: "proxy", Into: &s.proxy, Secret: true, Help: "The URL of a proxy to connect through."},
		{Name: "no_proxy", Into: &s.noProxy, Help: "Hosts, domains and networks to reach without a proxy, with commas between."},
		{Name: "proxy_headers", Into: &s.proxyHeaders, Help: "Headers for the proxy."},
		{Name: "impersonate_user", Into: &s.impersonateUser, Help: "A user to act as."},
		{Name: "impersonate_groups", Into: &s.impersonateGroups, Help: "That user's groups."},
		{
			Name: "persist_config", Into: &s.persist,
			Help: "Whether to save the `oidc` auth provider's refreshed tokens in the kubeconfig, as kubectl does. " +
				"By default they are saved, and a token is not refreshed where they cannot be.",
		},
	}
}

// checkCredentialPairs refuses half of a credential, without which the task would go on as the kubeconfig's user.
func (s *settings) checkCredentialPairs() error {
	switch {
	case (s.username == "") != (s.password == ""):
		return errors.New("username and password go together, and one is missing")
	case s.clientKey != "" && s.clientCert == "":
		return errors.New("client_key needs client_cert")
	default:
		return nil
	}
}

// needsNoKubeconfig follows kubernetes.core: a host with credentials is enough.
func (s *settings) needsNoKubeconfig() bool {
	return s.host != "" && (s.apiKey != "" || s.username != "" || s.clientCert != "")
}
