package kubeapi

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

const variablePrefix = "K8S_AUTH_"

// credentialKinds groups the settings by the way of signing in. Once a source has chosen one way, later sources cannot add another.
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

// variable reads a setting from its environment variable.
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
		s.Set("kubeconfig", kubeconfig)
		if decodeErr != nil || parseErr != nil {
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

// withOtherSources completes the task's own settings from the environment variables and the front's configuration.
// The variables come first, unless the task chose the front's configuration.
func withOtherSources(env *runenv.Env, own source) (source, error) {
	if env.OnlyReadsFiles { // This host's variables are not those that the task will have.
		return own, nil
	}
	front, err := frontSource(env.Credentials)
	if err != nil && (env.Credentials.IsChosen || !own.hasAny("kubeconfig", "host")) {
		return source{}, fmt.Errorf("%s: %w", front.origin, err)
	}
	others := []source{readSource("the "+variablePrefix+"* variables", variable), front}
	if env.Credentials != nil && env.Credentials.IsChosen {
		slices.Reverse(others)
	}
	return merge(env, own, others[0], others[1]), nil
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
			env.Warn("These settings of %s are ignored, because they conflict with %s: %s.", next.origin, earlier.origin, strings.Join(ignored, ", "))
		}
	}
	return merged
}

// outranks tells whether a later source's setting must be ignored although s lacks it, because s has
// chosen a context or another way of signing in.
func (s source) outranks(setting string, later source) bool {
	credentials := slices.Concat(credentialKinds...)
	kind := slices.IndexFunc(credentialKinds, func(names []string) bool { return slices.Contains(names, setting) })
	switch {
	case s.Has(setting):
		return false
	case s.hasAny("kubeconfig", "context") && !s.Has("host"):
		// A context has its own server, user and authorities. If the later source names a host, all its settings are for that host.
		return later.Has("host") || kind >= 0 && !s.hasAny(credentialKinds[kind]...) || setting == "ca_cert" || setting == "validate_certs"
	default:
		return kind >= 0 && s.hasAny(credentials...) && !s.hasAny(credentialKinds[kind]...)
	}
}
