package auth

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The ways to sign in, by their usual auth_type.
const (
	byPassword              = "password"
	byToken                 = "token"
	byApplicationCredential = "v3applicationcredential"
	byProviderPassword      = "v3oidcpassword"
	byClientCredentials     = "v3oidcclientcredentials"
	byAccessToken           = "v3oidcaccesstoken"
)

// secretOf has each way to sign in, and the key of the secret that it needs.
var secretOf = map[string]string{
	byPassword: "password", byToken: "token", byApplicationCredential: "application_credential_secret",
	byProviderPassword: "password", byClientCredentials: "client_secret", byAccessToken: "access_token",
}

func usualAuthType(authType string) string {
	if authType == "v3password" || authType == "v3token" {
		return strings.TrimPrefix(authType, "v3")
	}
	return authType
}

// isFederated tells whether an identity provider, and not Keystone, checks the secret.
func isFederated(method string) bool {
	return method == byProviderPassword || method == byClientCredentials || method == byAccessToken
}

func (s settings) method() (string, error) {
	method := cmp.Or(usualAuthType(s["auth_type"]), s.likelyMethod())
	if secretOf[method] == "" {
		return "", fmt.Errorf("auth_type %q is not supported; use one of %s", method, strings.Join(slices.Sorted(maps.Keys(secretOf)), ", "))
	}
	return method, nil
}

func (s settings) likelyMethod() string {
	switch {
	case s.hasAny("password") && s.hasAny("username", "user_id"):
		return byPassword
	case s.hasAny("token") && !s.hasAny("application_credential_secret"):
		return byToken
	case s.hasAny("application_credential_id", "application_credential_name", "application_credential_secret"):
		return byApplicationCredential
	default:
		return byPassword
	}
}
