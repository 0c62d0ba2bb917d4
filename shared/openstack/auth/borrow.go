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

// borrow fills in from the variables what the cloud leaves out, such as the password that Horizon's clouds.yaml
// lacks. It takes almost nothing if the variables are for another Keystone or user. owner says whom they are for.
func (c *cloud) borrow(v variables, owner, options settings) {
	c.fill(v.settings, "token_cache")
	if c.sharesKeystone(v.settings) { // Certificates belong to the host, not to a user.
		if !c.hasAny("cert") {
			c.fill(v.settings, "cert", "key")
		}
		c.fill(v.settings, "cacert")
	}
	if c.mismatch = c.settings.mismatch(owner, v); c.mismatch != "" {
		if c.mayShareUser(owner, v) { // At worst the sign-in fails, and the password still goes to its own Keystone.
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

// borrowProject takes the project and its domain. Two things are taken only if OS_CLOUD chose the cloud. One is a
// trust, because it acts as another user. The other is a project for a token, because Keystone cannot rescope every token.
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

// borrowEndpoints takes regions, interfaces and addresses, except those that would override a given setting.
// A service's own region or interface would override the general one, and an address would override both.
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

// fillDomain takes the domain of the user or of the project, whether other gives it by ID, by name or as a common domain.
func (s settings) fillDomain(other settings, prefix string) {
	idKey, nameKey := prefix+"domain_id", prefix+"domain_name"
	if other.hasAny(idKey, nameKey) || other.hasAny(commonDomainKeys...) {
		domain := other.domain(prefix, "")
		s.fillOne(settings{idKey: domain.ID, nameKey: domain.Name}, idKey, nameKey)
	}
}
