package auth

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"tenon/shared/base/files"
	"tenon/shared/base/lazy"
)

// credentials is all that decides which token Keystone gives. Each field that the method does not
// use is empty.
type credentials struct {
	// URL is Keystone's, ending in /v3.
	URL    string
	Method string
	// Secret is the one that the method needs.
	Secret string

	User, UserDomain, ApplicationCredential reference
	Scope                                   scope
	Federation                              federation
}

// reference names something in Keystone, by ID or else by name.
type reference struct{ ID, Name string }

// scope is a project (within Domain, if by name), a domain, a trust, the system, or nothing.
type scope struct {
	Project, Domain reference
	TrustID         string
	System          bool
}

func (r reference) String() string { return cmp.Or(r.ID, r.Name) }

func (s settings) reference(idKey, nameKey string) reference {
	if s[idKey] != "" {
		return reference{ID: s[idKey]}
	}
	return reference{Name: s[nameKey]}
}

// domain is the first domain given under one of the prefixes, or else the default one.
func (s settings) domain(prefixes ...string) reference {
	var candidates []reference
	for _, prefix := range append(prefixes, "default_") {
		candidates = append(candidates, s.reference(prefix+"domain_id", prefix+"domain_name"))
	}
	return cmp.Or(cmp.Or(candidates...), reference{ID: "default"})
}

var identityVersion = lazy.Regexp(`/(v2\.0|v3(\.\d+)?(/auth/tokens)?)$`)

// identityV3 needs no discovery, since every Keystone serves v3 beside or below its address.
func identityV3(address string) string {
	return identityVersion().ReplaceAllString(address, "") + "/v3"
}

func (s settings) authURL() string { return identityV3(s.address("auth_url")) }

func checkURL(key, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("%s is not a valid URL that starts with https:// or http://", key)
	}
	return nil
}

// credentials adds to an error the names of the variables that were set, but not used for this cloud.
func (c cloud) credentials() (credentials, error) {
	found, err := c.settings.credentials()
	if err != nil && c.withheld != "" {
		err = fmt.Errorf("%w (%s)", err, c.withheld)
	}
	return found, err
}

func (s settings) credentials() (credentials, error) {
	method, err := s.method()
	if err != nil {
		return credentials{}, err
	}
	c := credentials{URL: s.authURL(), Method: method}
	var missing []string
	need := func(keys ...string) string {
		if !s.hasAny(keys...) {
			missing = append(missing, "no "+strings.Join(keys, " or "))
		}
		return s[keys[0]]
	}
	need("auth_url")
	c.Secret, c.Scope = need(secretOf[method]), s.scope()
	switch method {
	case byToken, byAccessToken:
		c.Secret = strings.TrimSpace(c.Secret)
	case byApplicationCredential:
		c.Scope = scope{} // It carries its own project, and Keystone refuses it with a scope.
		need("application_credential_id", "application_credential_name")
		c.ApplicationCredential = s.reference("application_credential_id", "application_credential_name")
	case byProviderPassword:
		c.User.Name = need("username")
	}
	if method == byPassword || c.ApplicationCredential.Name != "" {
		need("username", "user_id")
		if c.User = s.reference("user_id", "username"); c.User.Name != "" {
			c.UserDomain = s.domain("user_", "")
		}
	}
	if isFederated(method) {
		c.Federation = s.federation()
		need("identity_provider")
		need("protocol")
	}
	if method == byProviderPassword || method == byClientCredentials {
		need("client_id")
		need("discovery_endpoint", "access_token_endpoint")
	}
	if missing != nil {
		advice := "add what is missing"
		if s.hasAny("auth_type") {
			advice += fmt.Sprintf(", or change auth_type, which is %q", s["auth_type"])
		}
		return credentials{}, fmt.Errorf("found %s; %s", strings.Join(missing, ", "), advice)
	}
	return c, checkURL("auth_url", c.URL)
}

func (s settings) scope() scope {
	project := s.reference("project_id", "project_name")
	switch {
	case s.hasAny("trust_id"):
		return scope{TrustID: s["trust_id"]}
	case project.ID != "":
		return scope{Project: project}
	case project.Name != "":
		return scope{Project: project, Domain: s.domain("project_", "")}
	case s.hasAny("system_scope"):
		return scope{System: true}
	default:
		return scope{Domain: s.reference("domain_id", "domain_name")}
	}
}

// String says who signs in where, and holds no secret.
func (c credentials) String() string {
	text := "to " + files.WithoutCredentials(c.URL)
	switch c.Method {
	case byToken:
		text += " with a token"
	case byApplicationCredential:
		text += fmt.Sprintf(" with application credential %q", c.ApplicationCredential)
	case byProviderPassword, byAccessToken:
		text += fmt.Sprintf(" through identity provider %q", c.Federation.Provider)
	case byClientCredentials:
		text += fmt.Sprintf(" through identity provider %q as client %q", c.Federation.Provider, c.Federation.ClientID)
	}
	for _, part := range []struct {
		words string
		named reference
	}{
		{"as user", c.User},
		{"in domain", c.UserDomain},
		{"for project", c.Scope.Project},
		{"in domain", c.Scope.Domain},
		{"for trust", reference{ID: c.Scope.TrustID}},
	} {
		if part.named != (reference{}) {
			text += fmt.Sprintf(" %s %q", part.words, part.named)
		}
	}
	return text
}
