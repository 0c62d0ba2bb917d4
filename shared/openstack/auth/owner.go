package auth

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"tenon/shared/base/runenv"
)

// accountKeys tell one account from another, besides a user's name or ID.
var accountKeys = []string{
	"application_credential_id", "application_credential_name",
	"identity_provider", "client_id", "discovery_endpoint", "access_token_endpoint",
}

// ownerOfVariables returns the Keystone and the user that the variables are for. OS_CLOUD's cloud fills in what they leave out.
// The chosen cloud must not have the task's options yet, since those may name someone else.
func ownerOfVariables(ctx context.Context, env *runenv.Env, chosen cloud, v variables) settings {
	owner := settings{}
	if chosen.source == fromOSCloud {
		maps.Copy(owner, chosen.settings)
	} else if v.hasAny("cloud") {
		maps.Copy(owner, shellsCloud(ctx, env, chosen.settings["region_name"], v).settings)
	}
	if v.hasProof() && !v.hasAny("password") {
		// A token or an application credential may be anyone's, whichever user the cloud names.
		maps.DeleteFunc(owner, func(key, _ string) bool { return slices.Contains(userKeys, key) })
	}
	owner.override(v.settings)
	return owner
}

// shellsCloud is the cloud of clouds.yaml that the openstack client would use, or an empty one. The
// task itself names another cloud, so errors and warnings are dropped.
func shellsCloud(ctx context.Context, env *runenv.Env, region string, v variables) (found cloud) {
	quiet := env.ForTask()
	for _, region := range []string{cmp.Or(region, v.settings["region_name"]), ""} {
		if v.hasAny("cloud") {
			found, _ = namedCloud(ctx, quiet, v.settings["cloud"], region, v.settings)
		} else if !v.hasAny("auth_url") {
			found, _ = onlyCloud(ctx, quiet, region)
		}
		if found.settings != nil {
			break
		}
	}
	return found
}

// mismatch says why the owner's settings must not be lent to s. It is empty if they may.
func (s settings) mismatch(owner settings, v variables) string {
	switch {
	case !s.sharesKeystone(owner):
		return "another Keystone"
	case !s.sharesUser(owner):
		return "another user"
	case owner.hasAny("auth_type") && isFederated(owner["auth_type"]) != isFederated(cmp.Or(s["auth_type"], v.settings["auth_type"])):
		// A user in Keystone and a user at the identity provider are different, even if they have the same name.
		return "another user"
	default:
		return ""
	}
}

// mayShareUser tells whether s needs a password and may be for the same user as owner. That is the case when
// one gives the user's name and the other an ID, which only a sign-in could compare.
func (s settings) mayShareUser(owner settings, v variables) bool {
	isUnclear := s.hasAny("user_id") != owner.hasAny("user_id") && s.hasAny("username") != owner.hasAny("username") && owner.hasAny(userKeys...)
	isKeystones := !isFederated(s["auth_type"]) && !isFederated(cmp.Or(owner["auth_type"], v.settings["auth_type"]))
	return isUnclear && isKeystones && s.sharesKeystone(owner) && s.neededSecret() == "password"
}

func (s settings) sharesKeystone(other settings) bool {
	return !s.hasAny("auth_url") || !other.hasAny("auth_url") || s["auth_url"] == other["auth_url"] || s.authURL() == other.authURL()
}

func (s settings) sharesUser(other settings) bool {
	contradicts := func(key string) bool {
		return s.hasAny(key) && other.hasAny(key) && !strings.EqualFold(s[key], other[key])
	}
	switch {
	case slices.ContainsFunc(accountKeys, contradicts):
		return false
	case s.hasAny("user_id") && other.hasAny("user_id"):
		return !contradicts("user_id")
	case s.hasAny("username") && other.hasAny("username"):
		return !slices.ContainsFunc([]string{"username", "user_domain_id", "user_domain_name"}, contradicts)
	case s.hasAny(userKeys...) && other.hasAny(userKeys...):
		return false // Only a sign-in could tell whether a name and an ID are one user's.
	default:
		// Another kind of secret, such as a token for a user with a password, brings its own user.
		return !s.namesAccount() || !other.hasProof() || other.hasAny(s.neededSecret())
	}
}

func (s settings) namesAccount() bool {
	return s.hasAny(userKeys...) || s.hasAny("application_credential_id", "application_credential_name", "client_id", "token", "access_token")
}

// hasProof tells whether the settings hold a secret that says who signs in. A client's secret does so only for its own grant.
func (s settings) hasProof() bool {
	return s.hasAny(proofKeys...) || s["auth_type"] == byClientCredentials
}

// neededSecret is the key of the secret that the settings ask for.
func (s settings) neededSecret() string {
	method, _ := s.method() // An unsupported one fails the task later.
	return secretOf[method]
}
