// Package oidc asks an OpenID Connect provider for tokens. It verifies none: the service that gets
// a token does that.
package oidc

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"

	"tenon/shared/base/files"
	"tenon/shared/base/mask"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// Client is an application that is registered with a provider.
type Client struct {
	HTTP *http.Client
	// Secrets gets every token that the provider issues.
	Secrets *mask.Secrets
	ID      string
	// Secret is empty for a public client.
	Secret string
	// SecretInForm is for a provider that does not take HTTP's basic authentication.
	SecretInForm bool
}

// TokenEndpoint reads a provider's discovery document.
func (c Client) TokenEndpoint(ctx context.Context, discoveryURL string) (string, error) {
	document, err := c.call(ctx, transport.Request{Method: http.MethodGet, URL: discoveryURL})
	if err == nil && document.Text("token_endpoint") == "" {
		err = errors.New("it has no token_endpoint; check that this is the provider's address")
	}
	if err != nil {
		return "", fmt.Errorf("reading the identity provider's discovery document %s: %w", files.WithoutCredentials(discoveryURL), err)
	}
	return document.Text("token_endpoint"), nil
}

// Tokens trades a grant for tokens, and returns the provider's whole answer.
func (c Client) Tokens(ctx context.Context, endpoint string, grant url.Values) (*value.Map, error) {
	request := transport.Request{Method: http.MethodPost, URL: endpoint, Form: maps.Clone(grant)}
	switch {
	case c.Secret == "":
		request.Form.Set("client_id", c.ID)
	case c.SecretInForm:
		request.Form.Set("client_id", c.ID)
		request.Form.Set("client_secret", c.Secret)
	default:
		login := c.ID + ":" + c.Secret
		c.Secrets.Add(login)
		request.Header = http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(login))}}
	}
	tokens, err := c.call(transport.Harmless(ctx), request)
	if err != nil {
		return nil, fmt.Errorf("asking the identity provider at %s for a token: %w", files.WithoutCredentials(endpoint), err)
	}
	c.Secrets.Add([]any{tokens.Get("access_token"), tokens.Get("id_token"), tokens.Get("refresh_token")})
	return tokens, nil
}

// IsRefusal tells whether a provider turned down the client or its grant.
func IsRefusal(err error) bool {
	status := transport.Status(err)
	return status == http.StatusUnauthorized || status == http.StatusBadRequest && transport.Field(err, "error") != ""
}

func (c Client) call(ctx context.Context, request transport.Request) (*value.Map, error) {
	reply, err := transport.Do(ctx, c.HTTP, request)
	if err != nil {
		return nil, err
	}
	return reply.Map()
}
