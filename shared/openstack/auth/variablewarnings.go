package auth

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

func choosesEndpoint(key string) bool {
	return strings.HasSuffix(key, "region_name") || strings.HasSuffix(key, "interface") || strings.HasSuffix(key, overrideSuffix)
}

func choosesDomain(key string) bool {
	return slices.Contains(authKeys, key) && strings.Contains(key, "domain_")
}

// warnOfDecidingVariables names the variables that decide where or as whom the task acts. Without them the
// task might still succeed, but in another place or as another user.
func (c cloud) warnOfDecidingVariables(env *runenv.Env, v variables, before settings) {
	names := v.names(func(key string) bool {
		decides := choosesEndpoint(key) || choosesDomain(key) || slices.Contains(projectKeys, key) ||
			key == "auth_type" && isFederated(v.settings[key])
		return decides && !before.agreesWith(v.settings, key) && c.agreesWith(v.settings, key)
	})
	if names != "" {
		env.Warn("These variables fill in settings that %s leaves out: %s. Add the settings there if you want them, or else unset the variables.", c.origin, names)
	}
}

// warnOfIgnoredVariables names the variables that disagree with OS_CLOUD's cloud. Those that the task's
// own options replace are left out, since the task means to do that.
func (c cloud) warnOfIgnoredVariables(env *runenv.Env, v variables, options settings) {
	names := v.names(func(key string) bool {
		isRead := slices.Contains(authKeys, key) || choosesEndpoint(key) ||
			slices.Contains([]string{"auth_type", "verify", "insecure", "cacert", "cert", "key", "api_timeout"}, key)
		return isRead && !options.hasAny(alternativesOf(key)...) && !c.agreesWith(v.settings, key)
	})
	if names != "" {
		env.Warn("These variables are ignored in favour of %s: %s.", c.origin, names)
	}
}

// warnOfVariablesBesideAuth names the user's own domains and endpoints that openstacksdk would add to the auth option.
func (c cloud) warnOfVariablesBesideAuth(env *runenv.Env, v variables, options settings) {
	if c.mismatch != "" {
		return
	}
	filled := cloud{source: fromOSCloud, settings: maps.Clone(c.settings)}
	filled.borrow(v, v.settings, options)
	names := v.names(func(key string) bool {
		return (choosesEndpoint(key) || choosesDomain(key)) && !c.agreesWith(v.settings, key) && filled.agreesWith(v.settings, key)
	})
	if names != "" {
		env.Warn("These variables are ignored, because the task has its own auth_url: %s. If the task needs these settings, give them as its options.", names)
	}
}

// agreesWith tells whether the settings have a variable's value, in any spelling.
func (s settings) agreesWith(variables settings, key string) bool {
	own, given := s[key], variables[key]
	switch {
	case key == "auth_url":
		return own != "" && s.sharesKeystone(variables)
	case key == "auth_type":
		method, _ := s.method() // An unsupported one fails the task later.
		return method == usualAuthType(given)
	case key == "verify" || key == "insecure":
		wanted, isBool := value.Bool(given)
		has, _ := value.Bool(cmp.Or(own, strconv.FormatBool(key == "verify")))
		return own == given || isBool && wanted == has
	case strings.HasSuffix(key, "interface"):
		return sameInterface(cmp.Or(own, s["interface"], "public"), given)
	case slices.Contains(commonDomainKeys, key):
		return s.domain("user_", "").isDomain(variables.domain("")) || s.domain("project_", "").isDomain(variables.domain(""))
	case choosesDomain(key):
		prefix, _, _ := strings.Cut(key, "domain_")
		return own == given || s.domain(prefix, "").isDomain(variables.domain(prefix))
	default:
		return own == given
	}
}

func sameInterface(a, b string) bool {
	return strings.TrimSuffix(a, "URL") == strings.TrimSuffix(b, "URL")
}

// isDomain knows that the domain whose ID is "default" has the name "Default".
func (r reference) isDomain(other reference) bool {
	return strings.EqualFold(r.String(), other.String())
}
