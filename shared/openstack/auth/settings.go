package auth

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// settings describes a cloud in one flat mapping, whatever it was read from. The keys are those of
// clouds.yaml and of its auth section, each in one spelling. No value is empty.
type settings map[string]string

var (
	// proofKeys are the secrets that prove who the user is. A sign-in uses one of them at most.
	proofKeys  = []string{"password", "token", "application_credential_secret", "access_token"}
	secretKeys = slices.Concat(proofKeys, []string{"client_secret"})
	scopeKeys  = []string{
		"project_id", "project_name", "project_domain_id", "project_domain_name",
		"user_domain_id", "user_domain_name", "domain_id", "domain_name",
	}
	authKeys = slices.Concat(secretKeys, scopeKeys, []string{
		"auth_url", "username", "user_id", "default_domain_id", "default_domain_name",
		"application_credential_id", "application_credential_name", "trust_id", "system_scope",
		"identity_provider", "protocol", "client_id", "discovery_endpoint", "access_token_endpoint",
		"openid_scope", "access_token_type",
	})
	// alternatives are keys that give the same setting in different ways.
	alternatives = [][]string{
		proofKeys,
		userKeys,
		projectKeys,
		{"user_domain_id", "user_domain_name"},
		{"project_domain_id", "project_domain_name"},
		{"application_credential_id", "application_credential_name"},
		{"access_token_endpoint", "discovery_endpoint"},
	}
	olderSpellings = map[string]string{
		"tenant_id": "project_id", "tenant_name": "project_name", "user_name": "username", "auth_token": "token",
		"auth_plugin": "auth_type", "default_domain": "default_domain_id", "scope": "openid_scope",
	}
)

// spelling gives a key's usual form, and tells whether it was written under an older name.
func spelling(key string) (usual string, older bool) {
	key = strings.ReplaceAll(key, "-", "_")
	if service, found := strings.CutSuffix(key, "endpoint_type"); found {
		return service + "interface", true
	}
	if usual, found := olderSpellings[key]; found {
		return usual, true
	}
	return key, false
}

// flatten reads one description of a cloud, and hides its secrets from the run's output.
func flatten(env *runenv.Env, cloud *value.Map) (settings, error) {
	top, topErr := scalars(env, cloud)
	auth, authErr := scalars(env, cloud.Map("auth"))
	switch v := cloud.Get("auth"); v.(type) {
	case nil, *value.Map:
	default:
		authErr = fmt.Errorf("auth is %s; it must be a mapping", value.Kind(v))
	}
	for _, key := range slices.Sorted(maps.Keys(auth)) {
		if !slices.Contains(authKeys, key) {
			env.Warn("A key in auth is ignored: %v", option.Unknown("key", key, authKeys))
			continue
		}
		// As in openstacksdk, a project or domain beside auth outranks the one within it.
		if top[key] == "" || !slices.Contains(scopeKeys, key) {
			top[key] = auth[key]
		}
	}
	return top, errors.Join(topErr, authErr)
}

func scalars(env *runenv.Env, section *value.Map) (settings, error) {
	found := settings{}
	var problems []error
	for written, v := range section.All() {
		key, older := spelling(written)
		text, isScalar := value.ScalarText(v)
		_, isText := v.(string)
		isSecret := slices.Contains(secretKeys, key)
		if isSecret {
			env.Secrets.Add(v)
		}
		switch {
		case v == nil:
		case isSecret && !isText, !isScalar && slices.Contains(authKeys, key):
			// The original text cannot be recovered: YAML has already turned 0123 into 83.
			problems = append(problems, fmt.Errorf("%s was read as %s, not as text; put it in quotes", written, value.Kind(v)))
		case text != "" && (!older || found[key] == ""):
			found[key] = text
		}
	}
	return found, errors.Join(problems...)
}

// alternativesOf lists the keys that give the same setting as key, and key itself.
func alternativesOf(key string) []string {
	for _, keys := range alternatives {
		if slices.Contains(keys, key) {
			return keys
		}
	}
	return []string{key}
}

// override copies other into s. It also removes the alternatives to what other gives, since a
// project_id in s would otherwise outrank a project_name in other.
func (s settings) override(other settings) {
	maps.DeleteFunc(s, func(key, _ string) bool { return other.hasAny(alternativesOf(key)...) })
	maps.Copy(s, other)
}

// fill takes from other those of the keys that s lacks.
func (s settings) fill(other settings, keys ...string) {
	for _, key := range keys {
		if s[key] == "" && other[key] != "" {
			s[key] = other[key]
		}
	}
}

// fillOne is fill for keys that are alternatives. It takes nothing if s already has one of them.
func (s settings) fillOne(other settings, keys ...string) {
	if !s.hasAny(keys...) {
		s.fill(other, keys...)
	}
}

func (s settings) hasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return s[key] != "" })
}

// address reads a URL, in which {region_name} and the like stand for other settings.
func (s settings) address(key string) string {
	address := strings.TrimSpace(s[key])
	for name, text := range s {
		if !slices.Contains(secretKeys, name) {
			address = strings.ReplaceAll(address, "{"+name+"}", text)
		}
	}
	return strings.TrimRight(address, "/")
}
