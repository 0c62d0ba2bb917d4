package auth

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

const variablesOrigin = "the OS_* variables"

var (
	userKeys    = []string{"user_id", "username"}
	projectKeys = []string{"project_id", "project_name", "trust_id"}
	// commonDomainKeys give the domain of both the user and the project.
	commonDomainKeys = []string{"domain_id", "domain_name", "default_domain_id", "default_domain_name"}
	// endpointSuffixes end the keys that choose an endpoint, for every service or for one.
	endpointSuffixes = []string{"region_name", "interface", "_endpoint_override"}
)

// variablesEntry is the OS_* variables as an entry of clouds.yaml.
func variablesEntry() *value.Map {
	entry := value.MapOf()
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		name, text, _ := strings.Cut(variable, "=")
		if key, found := strings.CutPrefix(name, "OS_"); found && text != "" {
			entry.Set(strings.ToLower(key), text)
		}
	}
	return entry
}

// borrow fills what the cloud leaves out from the variables, unless they describe another Keystone.
// Horizon's clouds.yaml, for one, has no password.
func (c cloud) borrow(variables settings) {
	if c.takesAnyVariable() {
		c.fill(variables, "auth_url")
	}
	if !c.sharesKeystone(variables) {
		return
	}
	c.borrowUser(variables)
	c.borrowProject(variables)
	c.fillOne(variables, proofKeys...)
	if !variables.hasAny("client_id") || variables["client_id"] == c.settings["client_id"] {
		c.fill(variables, "client_secret")
	}
	if !c.hasAny("cert") {
		c.fill(variables, "cert", "key")
	}
	c.fill(variables, "cacert")
	if c.takesAnyVariable() {
		c.borrowEndpoints(variables)
		c.fill(variables, "api_timeout")
	}
}

// takesAnyVariable is true where the openstack client or openstacksdk would apply the variables. Any
// other cloud borrows only a user, a project, a secret and certificates.
func (c cloud) takesAnyVariable() bool { return c.source == fromOSCloud || c.source == fromAuthOption }

func (c cloud) sharesKeystone(other settings) bool {
	return !other.hasAny("auth_url") || other.authURL() == c.authURL()
}

// isDescribedBy tells whether the variables may add to the cloud's user or project, whichever the
// keys name. The domain in an openrc file for someone else is not this user's.
func (c cloud) isDescribedBy(variables settings, keys []string) bool {
	same := slices.ContainsFunc(keys, func(key string) bool { return c.hasAny(key) && c.settings[key] == variables[key] })
	return !c.hasAny(keys...) || c.takesAnyVariable() && (same || !variables.hasAny(keys...))
}

// borrowUser takes the user, the user's domain and the way to sign in.
func (c cloud) borrowUser(variables settings) {
	if !c.isDescribedBy(variables, userKeys) {
		return
	}
	c.fillOne(variables, userKeys...)
	if !c.hasAny(commonDomainKeys...) {
		c.fillDomain(variables, "user_")
	}
	if !c.hasAny(proofKeys...) || c.hasAny(secretOf[usualAuthType(variables["auth_type"])]) {
		c.fill(variables, "auth_type")
	}
	switch method := usualAuthType(c.settings["auth_type"]); {
	case method == byApplicationCredential:
		c.fillOne(variables, "application_credential_id", "application_credential_name")
	case isFederated(method):
		c.fill(variables, "identity_provider", "protocol", "client_id", "openid_scope", "access_token_type")
		c.fillOne(variables, "access_token_endpoint", "discovery_endpoint")
	}
}

// borrowProject takes the project and its domain. A token that a task gives keeps its own project,
// since Keystone does not exchange every kind of token.
func (c cloud) borrowProject(other settings) {
	hasOwnScope := c.hasAny("system_scope") || c.hasAny("token") && c.source != fromOSCloud
	if !c.isDescribedBy(other, projectKeys) || hasOwnScope && !c.hasAny(projectKeys...) {
		return
	}
	hasDomain := c.hasAny(projectKeys...) && c.hasAny(commonDomainKeys...)
	c.fillOne(other, projectKeys...)
	if c.hasAny("project_name") && !hasDomain {
		c.fillDomain(other, "project_")
	}
}

// borrowEndpoints takes regions, interfaces and addresses. A region or interface for one service would
// outrank the cloud's own for all of them, so that counts as given too.
func (c cloud) borrowEndpoints(variables settings) {
	for _, suffix := range endpointSuffixes {
		if c.hasAny(suffix) {
			continue
		}
		for key := range variables {
			if strings.HasSuffix(key, suffix) {
				c.fill(variables, key)
			}
		}
	}
}

// fillDomain takes the domain of the user or of the project, however other gives it.
func (s settings) fillDomain(other settings, prefix string) {
	idKey, nameKey := prefix+"domain_id", prefix+"domain_name"
	if other.hasAny(idKey, nameKey) || other.hasAny(commonDomainKeys...) {
		domain := other.domain(prefix, "")
		s.fillOne(settings{idKey: domain.ID, nameKey: domain.Name}, idKey, nameKey)
	}
}

func choosesEndpoint(key string) bool {
	return slices.ContainsFunc(endpointSuffixes, func(suffix string) bool { return strings.HasSuffix(key, suffix) })
}

// warnOfIgnoredVariables names the variables that say otherwise than the cloud. Those that the task's
// own options replace are left out, since the task means to do that.
func (c cloud) warnOfIgnoredVariables(env *runenv.Env, variables, options settings) {
	var ignored []string
	for _, written := range variablesEntry().Keys() {
		key, _ := spelling(written)
		isRead := slices.Contains(authKeys, key) || choosesEndpoint(key) ||
			slices.Contains([]string{"auth_type", "verify", "insecure", "cacert", "cert", "key", "api_timeout"}, key)
		if isRead && !options.hasAny(alternativesOf(key)...) && !c.agreesWith(variables, key) {
			ignored = append(ignored, "OS_"+strings.ToUpper(written))
		}
	}
	if ignored != nil {
		env.Warn("These variables are ignored in favour of %s: %s.", c.origin, strings.Join(ignored, ", "))
	}
}

// agreesWith tells whether the cloud has a variable's value, in any spelling.
func (c cloud) agreesWith(variables settings, key string) bool {
	own, given := c.settings[key], variables[key]
	switch {
	case key == "auth_url":
		return c.sharesKeystone(variables)
	case key == "auth_type":
		method, _ := c.method() // An unsupported one fails the task later.
		return method == usualAuthType(given)
	case key == "verify" || key == "insecure":
		wanted, isBool := value.Bool(given)
		has, _ := value.Bool(cmp.Or(own, strconv.FormatBool(key == "verify")))
		return own == given || isBool && wanted == has
	case strings.HasSuffix(key, "interface"):
		return strings.TrimSuffix(cmp.Or(own, c.settings["interface"], "public"), "URL") == strings.TrimSuffix(given, "URL")
	case slices.Contains(commonDomainKeys, key):
		used := []reference{c.domain("user_", ""), c.domain("project_", "")}
		return slices.Contains(used, variables.domain(""))
	default:
		return own == given
	}
}
