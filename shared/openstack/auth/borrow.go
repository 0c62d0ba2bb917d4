package auth

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var (
	userKeys    = []string{"user_id", "username"}
	projectKeys = []string{"project_id", "project_name", "trust_id"}
	// commonDomainKeys give the domain of both the user and the project.
	commonDomainKeys = []string{"domain_id", "domain_name", "default_domain_id", "default_domain_name"}
)

const overrideSuffix = "_endpoint_override"

// borrow fills what the cloud leaves out from the variables, unless their owner is on another Keystone or
// is another user. Horizon's clouds.yaml, for one, has no password.
func (c *cloud) borrow(v variables, owner, options settings) {
	c.fill(v.settings, "token_cache")
	if c.sharesKeystone(v.settings) { // Certificates are the host's, and give away no secret.
		if !c.hasAny("cert") {
			c.fill(v.settings, "cert", "key")
		}
		c.fill(v.settings, "cacert")
	}
	if c.mismatch = c.settings.mismatch(owner, v); c.mismatch != "" {
		if c.mayShareUser(owner, v) { // A password of someone else's can only fail, at the Keystone that it is meant for.
			c.fillOne(settings{"password": v.settings["password"]}, proofKeys...)
		}
		if names := v.names(func(key string) bool {
			return c.settings[key] != v.settings[key] && (key == "auth_url" || slices.Contains(secretKeys, key))
		}); names != "" {
			c.withheld = fmt.Sprintf("not used: %s, because the variables%s seem to be for %s", names, v.withCloud(), c.mismatch)
		}
		return
	}
	c.borrowUser(v.settings)
	c.borrowProject(v.settings)
	if c.source == fromOSCloud {
		c.fill(v.settings, "auth_url", "api_timeout")
		c.borrowEndpoints(v.settings, options)
	}
}

func (v variables) withCloud() string {
	if v.hasAny("cloud") {
		return ", with OS_CLOUD,"
	}
	return ""
}

// borrowUser takes the user, the secret and the way to sign in. The user's domain comes with either of the first two.
func (c cloud) borrowUser(lender settings) {
	before := maps.Clone(c.settings)
	if c.namesAccount() && c.neededSecret() != "client_secret" {
		c.fillOne(settings{c.neededSecret(): lender[c.neededSecret()]}, proofKeys...)
	}
	c.fillOne(lender, proofKeys...)
	c.fillOne(lender, userKeys...)
	c.fill(lender, "client_secret")
	takesDomain := c.source == fromOSCloud || !before.hasAny(userKeys...) || !before.hasAny(proofKeys...)
	if takesDomain && !c.hasAny(commonDomainKeys...) {
		c.fillDomain(lender, "user_")
	}
	// A cloud's own password is Keystone's, unless the cloud itself names an identity provider.
	hasKeystonePassword := before.hasAny("password") && !before.hasAny("identity_provider")
	if !hasKeystonePassword && (!c.hasAny(proofKeys...) || c.hasAny(secretOf[usualAuthType(lender["auth_type"])])) {
		c.fill(lender, "auth_type")
	}
	switch method := usualAuthType(c.settings["auth_type"]); {
	case method == byApplicationCredential:
		c.fillOne(lender, "application_credential_id", "application_credential_name")
	case isFederated(method):
		c.fill(lender, "identity_provider", "protocol", "client_id", "openid_scope", "access_token_type")
		c.fillOne(lender, "access_token_endpoint", "discovery_endpoint")
	}
}

// borrowProject takes the project and its domain. Only OS_CLOUD's cloud takes a trust, since that acts as
// another user, or a project for its token, since Keystone does not exchange every kind of token.
func (c cloud) borrowProject(lender settings) {
	if c.hasAny(projectKeys...) {
		isSame := slices.ContainsFunc(projectKeys, func(key string) bool { return c.hasAny(key) && c.settings[key] == lender[key] })
		if c.source != fromOSCloud || c.hasAny(commonDomainKeys...) || !isSame && lender.hasAny(projectKeys...) {
			return
		}
	} else if c.hasAny("system_scope") || c.source != fromOSCloud && (c.hasAny("token") || lender.hasAny("trust_id")) {
		return
	}
	c.fillOne(lender, projectKeys...)
	if c.hasAny("project_name") {
		c.fillDomain(lender, "project_")
	}
}

// borrowEndpoints takes regions, interfaces and addresses, but none that would outrank what is given: one
// service's region or interface outranks that of all, and an address outranks the task's choice of either.
func (c cloud) borrowEndpoints(lender, options settings) {
	isGiven := map[string]bool{
		"region_name": c.hasAny("region_name"), "interface": c.hasAny("interface"), overrideSuffix: options.hasAny("region_name", "interface"),
	}
	for suffix, given := range isGiven {
		for key := range lender {
			if !given && strings.HasSuffix(key, suffix) {
				c.fill(lender, key)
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
