package kubeapi

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

const variablePrefix = "K8S_AUTH_"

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

// A credential's settings belong together, so those of one kind never mix with a higher source's of another.
var credentialKinds = [][]string{{"api_key"}, {"username", "password"}, {"client_cert", "client_key"}}

// source is one place that settings come from, with each under its option's main name.
type source struct {
	origin string
	*value.Map
}

func (s source) hasAny(names ...string) bool { return slices.ContainsFunc(names, s.Has) }

// readSource takes each setting from the first of its names that has a value.
func readSource(origin string, get func(name string) any) source {
	found := source{origin, value.MapOf()}
	for _, o := range new(settings).Options() {
		for _, name := range o.Names() {
			v := get(name)
			found.SetIf(v != nil && v != "" && !found.Has(o.Name), o.Name, v)
		}
	}
	return found
}

func variable(name string) any {
	if name != "proxy_headers" {
		return os.Getenv(variablePrefix + strings.ToUpper(name))
	}
	if login := variable(name + "_proxy_basic_auth"); login != "" {
		return value.MapOf("proxy_basic_auth", login)
	}
	return nil
}

// frontSource is the settings of the front's own configuration.
func frontSource(found *runenv.Credentials) (source, error) {
	if found == nil {
		return source{}, nil
	}
	s, err := readSource(found.Origin, found.Settings.Get), found.Err
	if encoded := found.Settings.Text("kubeconfig-data"); encoded != "" && !s.Has("kubeconfig") {
		text, decodeErr := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
		kubeconfig, parseErr := value.ParseMap(text)
		if s.Set("kubeconfig", kubeconfig); decodeErr != nil || parseErr != nil {
			err = errors.New("kubeconfig-data is not a kubeconfig in base64")
		}
	}
	if s.Has("kubeconfig") { // As in saltext-kubernetes, a kubeconfig wins over a host and its credentials.
		s.DeleteFunc(func(name string) bool {
			return name == "host" || slices.Contains(slices.Concat(credentialKinds...), name)
		})
		return s, err
	}
	for _, name := range []string{"in_cluster", "exec", "api_key_prefix"} {
		if v := found.Settings.Get(name); v != nil && v != false && v != "Bearer" {
			err = fmt.Errorf("%s is not supported; describe the cluster in a kubeconfig", name)
		}
	}
	return s, err
}

// merge fills each setting from the first source that has it, unless that would undo an earlier source's choice.
func merge(env *runenv.Env, sources ...source) source {
	merged := source{Map: value.MapOf()}
	for _, next := range sources {
		earlier := source{merged.origin, merged.Clone()}
		var ignored []string
		for name, v := range next.All() {
			if earlier.outranks(name, next) {
				ignored = append(ignored, name)
			} else if !earlier.Has(name) {
				merged.Set(name, v)
				merged.origin = cmp.Or(merged.origin, next.origin)
			}
		}
		if ignored != nil {
			env.Warn("These settings of %s are ignored, because %s chose otherwise: %s.", next.origin, earlier.origin, strings.Join(ignored, ", "))
		}
	}
	return merged
}

// outranks tells whether s has settled a later source's setting by other means than giving it.
func (s source) outranks(setting string, later source) bool {
	credentials := slices.Concat(credentialKinds...)
	kind := slices.IndexFunc(credentialKinds, func(names []string) bool { return slices.Contains(names, setting) })
	switch {
	case s.Has(setting):
		return false
	case s.hasAny("kubeconfig", "context") && !s.Has("host"):
		// A context has its own server, user and authorities. All that comes with another host is for that one.
		return later.Has("host") || kind >= 0 && !s.hasAny(credentialKinds[kind]...) || setting == "ca_cert" || setting == "validate_certs"
	default:
		return kind >= 0 && s.hasAny(credentials...) && !s.hasAny(credentialKinds[kind]...)
	}
}

// checkWhole refuses half of a credential, without which the task would go on as the kubeconfig's user.
func (s *settings) checkWhole() error {
	switch {
	case (s.username == "") != (s.password == ""):
		return errors.New("username and password go together, and one is missing")
	case s.clientKey != "" && s.clientCert == "":
		return errors.New("client_key needs client_cert")
	default:
		return nil
	}
}

// needsNoKubeconfig is kubernetes.core's rule.
func (s *settings) needsNoKubeconfig() bool {
	return s.host != "" && (s.apiKey != "" || s.username != "" || s.clientCert != "")
}
