package salt

import (
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// keystoneKeys maps the keys of Salt's configuration to those of clouds.yaml.
var keystoneKeys = map[string]string{
	"keystone.auth_url":                      "auth_url",
	"keystone.auth_type":                     "auth_type",
	"keystone.user":                          "username",
	"keystone.password":                      "password",
	"keystone.token":                         "token",
	"keystone.application_credential_id":     "application_credential_id",
	"keystone.application_credential_name":   "application_credential_name",
	"keystone.application_credential_secret": "application_credential_secret",
	"keystone.tenant":                        "project_name",
	"keystone.tenant_id":                     "project_id",
	"keystone.user_domain_name":              "user_domain_name",
	"keystone.project_domain_name":           "project_domain_name",
	"keystone.region_name":                   "region_name",
	"keystone.interface":                     "interface",
	"keystone.insecure":                      "insecure",
	"keystone.verify_ssl":                    "verify",
	"keystone.cacert":                        "cacert",
	"keystone.cert":                          "cert",
	"keystone.token_cache":                   "token_cache",
	"keystone.key":                           "key",
}

// Keystone is the Settings of a function that signs in to OpenStack.
var Keystone = &Settings{
	Keys:        slices.Sorted(maps.Keys(keystoneKeys)),
	profileHelp: "The key of the minion's configuration or pillar that holds the `keystone.*` settings to use.",
	credentials: keystoneCredentials,
}

// keystoneCredentials restates the keystone.* settings as an entry of clouds.yaml. It returns nil if
// there are none, and no profile was asked for.
func keystoneCredentials(found *value.Map, profile string) *runenv.Credentials {
	entry := value.MapOf()
	for _, key := range slices.Sorted(maps.Keys(keystoneKeys)) {
		v := found.Get(key)
		entry.SetIf(v != nil && v != "", keystoneKeys[key], v)
	}
	for _, key := range []string{"username", "project_name"} {
		entry.SetIf(entry.Has("password") && !entry.Has(key), key, "admin") // The default of Salt's own keystone module.
	}
	credentials := &runenv.Credentials{Origin: "Salt's keystone.* settings", Settings: entry}
	if profile != "" {
		credentials.Origin = fmt.Sprintf("profile %q", profile)
	}
	switch {
	case entry.Len() > 0:
	case profile == "":
		return nil
	default:
		credentials.Err = emptyProfileError("keystone.")
	}
	return credentials
}
