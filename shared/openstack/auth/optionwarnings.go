package auth

import (
	"cmp"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// warnOfEmptyOptions warns when another source decides what an empty option left open. An empty option
// often comes from a variable that the user forgot to set.
func (c *Connection) warnOfEmptyOptions(env *runenv.Env, chosen cloud) {
	if inline, isInline := c.cloud.(*value.Map); c.cloud == "" || isInline && inline.Len() == 0 {
		env.Warn("Option cloud is empty, so it counts as not given, and the credentials come from %s.", chosen.origin)
	}
	for written, v := range c.auth.All() {
		if key, _ := spelling(written); v == "" && chosen.hasAny(alternativesOf(key)...) && !c.givesInAuth(alternativesOf(key)) {
			env.Warn("%s is empty in option auth, so it counts as not given, and its value comes from the cloud's settings or the OS_* variables.", written)
		}
	}
}

func (c *Connection) givesInAuth(keys []string) bool {
	given := settings{}
	for written := range c.auth.All() {
		key, _ := spelling(written)
		given[key] += c.auth.Text(written)
	}
	return given.hasAny(keys...)
}

// warnOfOutrankedOptions warns of the task's options that have no effect, because the cloud has a more
// specific setting. Call it before the options are merged into the cloud.
func (c cloud) warnOfOutrankedOptions(env *runenv.Env, options settings, serviceType string) {
	warn := func(option, key string) {
		if c.origin == variablesOrigin && c.hasAny(key) {
			key = "OS_" + strings.ToUpper(key)
		}
		env.Warn("The task's %s has no effect, because it is outranked by %s in %s.", option, key, c.origin)
	}
	for _, keys := range [][]string{userKeys, projectKeys} {
		idKey := keys[0]
		prefix := strings.TrimSuffix(idKey, "id")
		ownDomain := []string{prefix + "domain_id", prefix + "domain_name"}
		for _, option := range ownDomain {
			if options.hasAny(option) && !options.hasAny(keys...) && c.hasAny(idKey) && options[option] != c.settings[option] {
				warn(option, idKey)
			}
			common := strings.TrimPrefix(option, prefix)
			if options.hasAny(common) && !options.hasAny(ownDomain...) && c.hasAny(ownDomain...) && !c.domain(prefix).isDomain(options.domain("")) {
				warn(common, "the "+strings.TrimSuffix(prefix, "_")+"'s own domain")
			}
		}
	}
	prefix := settingPrefix(serviceType)
	for _, option := range []string{"region_name", "interface"} {
		own := cmp.Or(c.settings[prefix+option], c.settings[option])
		switch {
		case !options.hasAny(option) || strings.TrimSuffix(own, "URL") == options[option]:
		case c.hasAny(prefix + option):
			warn(option, prefix+option)
		case c.hasAny(prefix+"endpoint_override") && (own != "" || c.origin == variablesOrigin):
			warn(option, prefix+"endpoint_override")
		}
	}
}

// warnOfUnusedProvider warns of OpenID Connect settings that the auth_type does not use.
func (c cloud) warnOfUnusedProvider(env *runenv.Env) {
	if c.hasAny("identity_provider", "client_id", "discovery_endpoint", "access_token_endpoint") && !isFederated(c.settings["auth_type"]) {
		env.Warn("The identity provider is ignored, and the credentials go straight to Keystone. To use the provider, set auth_type to %s, %s or %s.",
			byProviderPassword, byClientCredentials, byAccessToken)
	}
}
