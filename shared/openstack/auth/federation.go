package auth

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"

	"tenon/shared/base/oidc"
	"tenon/shared/base/transport"
)

// federation says which OpenID Connect provider vouches for the user, and how to ask it.
type federation struct {
	// Provider and Protocol are Keystone's names for them.
	Provider, Protocol string

	ClientID, ClientSecret      string
	DiscoveryURL, TokenEndpoint string
	Scope, TokenType            string
}

func (s settings) federation() federation {
	return federation{
		Provider: s["identity_provider"], Protocol: s["protocol"],
		ClientID: s["client_id"], ClientSecret: s["client_secret"],
		DiscoveryURL: s["discovery_endpoint"], TokenEndpoint: s["access_token_endpoint"],
		Scope: cmp.Or(s["openid_scope"], "openid profile"), TokenType: cmp.Or(s["access_token_type"], "access_token"),
	}
}

// federatedToken trades the provider's token for an unscoped Keystone token, and then that for a scoped one.
func (l *login) federatedToken(ctx context.Context) (token, error) {
	bearer, err := l.providersToken(ctx)
	if err != nil {
		return token{}, explained(err)
	}
	c := l.credentials
	unscoped, err := l.requestToken(ctx, transport.Request{
		Method: http.MethodPost, Header: http.Header{"Authorization": {"Bearer " + bearer}},
		URL: fmt.Sprintf("%s/OS-FEDERATION/identity_providers/%s/protocols/%s/auth",
			c.URL, url.PathEscape(c.Federation.Provider), url.PathEscape(c.Federation.Protocol)),
	})
	if err != nil || c.Scope == (scope{}) {
		return unscoped, err
	}
	return l.tokenFor(ctx, credentials{URL: c.URL, Method: byToken, Secret: unscoped.ID, Scope: c.Scope})
}

// providersToken returns the token with which the identity provider vouches for the user.
func (l *login) providersToken(ctx context.Context) (bearer string, err error) {
	c, f := l.credentials, l.credentials.Federation
	grant := url.Values{"grant_type": {"client_credentials"}, "scope": {f.Scope}}
	switch c.Method {
	case byAccessToken:
		return c.Secret, nil
	case byProviderPassword:
		grant = url.Values{"grant_type": {"password"}, "scope": {f.Scope}, "username": {c.User.Name}, "password": {c.Secret}}
	}
	client := oidc.Client{HTTP: l.client, Secrets: l.secrets, ID: f.ClientID, Secret: f.ClientSecret}
	if f.TokenEndpoint == "" {
		if f.TokenEndpoint, err = client.TokenEndpoint(ctx, f.DiscoveryURL); err != nil {
			return "", err
		}
	}
	tokens, err := client.Tokens(ctx, f.TokenEndpoint, grant)
	if err != nil {
		return "", err
	}
	if bearer = tokens.Text(f.TokenType); bearer == "" {
		return "", fmt.Errorf("the identity provider's answer has no %s; check the settings access_token_type and openid_scope", f.TokenType)
	}
	l.secrets.Add(bearer)
	return bearer, nil
}
