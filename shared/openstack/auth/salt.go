package auth

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// saltKeys maps Salt's keys to those of clouds.yaml.
var saltKeys = map[string]string{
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

// SaltSettings is the keys of Salt's configuration that a task needs in Run.Settings.
var SaltSettings = slices.Sorted(maps.Keys(saltKeys))

// saltEntry is Salt's settings as an entry of clouds.yaml. It is empty if there are none.
func saltEntry(run *engine.Run) *value.Map {
	entry := value.MapOf()
	for _, key := range SaltSettings {
		if v := run.Settings.Get(key); v != nil && v != "" {
			entry.Set(saltKeys[key], v)
		}
	}
	return entry
}

func saltCloud(run *engine.Run, profile string) (cloud, error) {
	origin := "Salt's keystone.* settings"
	if profile != "" {
		origin = fmt.Sprintf("profile %q", profile)
	}
	entry := saltEntry(run)
	found, err := flatten(run, entry)
	if entry.Len() == 0 {
		err = errors.New("the minion's configuration, grains and pillar have no keystone.* keys under that name")
	}
	if err != nil {
		return cloud{}, fmt.Errorf("%s: %w", origin, err)
	}
	if found.hasAny("password") {
		// The defaults of Salt's own keystone module.
		found.fill(settings{"username": "admin", "project_name": "admin"}, "username", "project_name")
	}
	return cloud{origin, found}, nil
}
