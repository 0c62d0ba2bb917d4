package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// token is the result of a sign-in. Its exported fields are the format of the token cache.
type token struct {
	ID        string                `json:"id"`
	ExpiresAt time.Time             `json:"expires_at"`
	Methods   []string              `json:"methods"`
	Project   tokens.Project        `json:"project"`
	Catalog   []tokens.CatalogEntry `json:"catalog"`

	// cached says that an earlier run obtained the token.
	cached     bool
	obtainedAt time.Time
}

// issueToken asks Keystone for a token and its catalog.
func (l *login) issueToken(ctx context.Context) (token, error) {
	if isFederated(l.credentials.Method) {
		return l.federatedToken(ctx)
	}
	return l.tokenFor(ctx, l.credentials)
}

func (l *login) tokenFor(ctx context.Context, c credentials) (token, error) {
	request, err := c.request()
	if err != nil {
		return token{}, err
	}
	return l.requestToken(ctx, request)
}

// requestToken sends a request that Keystone answers with a token, and hides that from the run's output.
func (l *login) requestToken(ctx context.Context, request transport.Request) (token, error) {
	reply, err := transport.Do(transport.Harmless(ctx), l.client, request)
	if err != nil {
		return token{}, explained(err)
	}
	if err := value.CheckJSON(reply.Body); err != nil {
		return token{}, fmt.Errorf("the reply is %w", err)
	}
	var body struct{ Token token }
	err = json.Unmarshal(reply.Body, &body)
	body.Token.ID = reply.Header.Get("X-Subject-Token")
	if err != nil || body.Token.ID == "" {
		return token{}, errors.New("the reply holds no token; check that auth_url is Keystone's address")
	}
	l.secrets.Add(body.Token.ID)
	return body.Token, nil
}

func (c credentials) request() (transport.Request, error) {
	if c.Method == byToken && c.Scope == (scope{}) {
		// Exchanging the token would lose its project, so it is looked up and used as it is.
		return c.describing(c.Secret), nil
	}
	body, err := c.body()
	return transport.Request{Method: http.MethodPost, URL: c.URL + "/auth/tokens", Body: body}, err
}

// describing is the request for what Keystone knows of a token.
func (c credentials) describing(token string) transport.Request {
	header := http.Header{"X-Auth-Token": {token}, "X-Subject-Token": {token}}
	return transport.Request{Method: http.MethodGet, URL: c.URL + "/auth/tokens", Header: header}
}

func (c credentials) body() (any, error) {
	options := gophercloud.AuthOptions{
		UserID: c.User.ID, Username: c.User.Name,
		DomainID: c.UserDomain.ID, DomainName: c.UserDomain.Name,
		ApplicationCredentialID: c.ApplicationCredential.ID, ApplicationCredentialName: c.ApplicationCredential.Name,
		Scope: &gophercloud.AuthScope{
			ProjectID: c.Scope.Project.ID, ProjectName: c.Scope.Project.Name,
			DomainID: c.Scope.Domain.ID, DomainName: c.Scope.Domain.Name,
			TrustID: c.Scope.TrustID, System: c.Scope.System,
		},
	}
	switch c.Method {
	case byPassword:
		options.Password = c.Secret
	case byToken:
		options.TokenID = c.Secret
	case byApplicationCredential:
		options.ApplicationCredentialSecret = c.Secret
	}
	scope, err := options.ToTokenV3ScopeMap()
	if err != nil {
		return nil, err
	}
	body, err := options.ToTokenV3CreateMap(scope)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return value.ParseJSON(encoded)
}
