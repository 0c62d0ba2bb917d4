package kubeapi

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/client-go/rest"

	"tenon/shared/base/files"
	"tenon/shared/base/oidc"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
)

// The keys of the oidc auth provider's config.
const (
	idTokenKey       = "id-token"
	refreshTokenKey  = "refresh-token"
	authorityKey     = "idp-certificate-authority"
	authorityDataKey = "idp-certificate-authority-data"
)

const (
	// expiryMargin is kubectl's allowance for a server whose clock is ahead.
	expiryMargin = 10 * time.Second
	// refreshGrace is how long a task that was told to stop still waits for the provider's new tokens.
	refreshGrace = 10 * time.Second
)

// providerSecrets are the keys of any auth provider's config that hold a secret.
var providerSecrets = []string{idTokenKey, refreshTokenKey, "client-secret", "access-token"}

// oidcUser is a kubeconfig's user with the oidc auth provider. client-go's own provider is not used: it
// spends the refresh token before it knows that it can save the next, and it confuses two users of one
// cluster.
type oidcUser struct {
	env     *runenv.Env
	entry   userEntry
	persist bool
	timeout time.Duration

	mutex  sync.Mutex
	config map[string]string
	// failure keeps every later request from sending the same refresh token again.
	failure error
}

// takeOIDCUser removes the oidc auth provider from config. It returns nil if there is none, or if
// the user also has a token or a password, which kubectl prefers.
func (l *loader) takeOIDCUser(config *rest.Config, timeout time.Duration) *oidcUser {
	provider := config.AuthProvider
	if provider == nil || provider.Name != "oidc" || config.ExecProvider != nil {
		return nil
	}
	config.AuthProvider = nil
	if config.BearerToken != "" || config.Username != "" {
		return nil
	}
	user := &oidcUser{env: l.env, entry: l.user, persist: l.persist == nil || *l.persist, timeout: timeout, config: map[string]string{}}
	user.adopt(provider.Config)
	return user
}

func (u *oidcUser) adopt(config map[string]string) {
	maps.Copy(u.config, config)
	for _, key := range providerSecrets {
		u.env.Secrets.Add(config[key])
	}
}

// idToken returns a token that has not expired.
func (u *oidcUser) idToken(ctx context.Context) (string, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.failure != nil || isCurrent(u.config[idTokenKey]) {
		return strings.TrimSpace(u.config[idTokenKey]), u.failure
	}
	var grant transport.Delivery
	err := u.renew(ctx, &grant)
	if err != nil {
		// The cause is not wrapped, since a caller would take the provider's status for the API server's.
		err = fmt.Errorf("user %q has no current id-token: %s", u.entry.name, err.Error())
	}
	if grant.WasSent() {
		u.failure = err
	}
	return strings.TrimSpace(u.config[idTokenKey]), err
}

// isCurrent reads a JSON Web Token's time of expiry. The API server checks the rest.
func isCurrent(token string) bool {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return false
	}
	claims, err := base64.RawURLEncoding.DecodeString(parts[1])
	return err == nil && gjson.GetBytes(claims, "exp").Int() > time.Now().Add(expiryMargin).Unix()
}

// renew refreshes the tokens. Many providers take a refresh token only once, so to lose the next one
// would sign the user out. That is why it is saved in check mode too.
func (u *oidcUser) renew(ctx context.Context, grant *transport.Delivery) error {
	for _, key := range []string{refreshTokenKey, "idp-issuer-url", "client-id"} {
		if u.config[key] == "" {
			return fmt.Errorf("there is no %s in the kubeconfig to get a new one with; sign in again", key)
		}
	}
	if !u.persist {
		issued, err := u.refresh(ctx, grant)
		if issued[refreshTokenKey] != "" {
			u.env.Warn("The identity provider replaced the refresh-token of user %q, and persist_config is false. You may have to sign in again.", u.entry.name)
		}
		return err
	}
	file, err := u.entry.lock(ctx)
	if err != nil {
		return cannotSave(err)
	}
	defer file.Close()
	saved, err := file.providerConfig(ctx)
	u.adopt(saved)
	if err != nil || isCurrent(u.config[idTokenKey]) { // Another task has just refreshed it.
		return err
	}
	if err := file.checkRoom(ctx); err != nil {
		return cannotSave(err)
	}
	issued, err := u.refresh(ctx, grant)
	if len(issued) > 0 {
		err = errors.Join(err, file.save(context.WithoutCancel(ctx), issued))
	}
	return err
}

func cannotSave(err error) error {
	return fmt.Errorf("new tokens could not be saved (%w), so a refresh might sign the user out; "+
		"refresh them with kubectl, or set persist_config: false if the provider takes a refresh-token more than once", err)
}

// withGrace returns a context that ends some time after ctx does.
func withGrace(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		if parallel.Sleep(lasting, grace) == nil {
			cancel(context.Cause(ctx))
		}
	})
	return lasting, func() { stop(); cancel(nil) }
}

// refresh adopts and returns the new tokens. It returns a new refresh token even together with an error, so that it is saved.
func (u *oidcUser) refresh(ctx context.Context, delivery *transport.Delivery) (map[string]string, error) {
	client, err := u.providerClient(ctx)
	if err != nil {
		return nil, err
	}
	endpoint, err := client.TokenEndpoint(ctx, strings.TrimSuffix(u.config["idp-issuer-url"], "/")+"/.well-known/openid-configuration")
	if err != nil {
		return nil, err
	}
	// From here on the provider may spend the refresh token, so its answer is awaited even after a signal.
	ctx, cancel := withGrace(transport.SendOnce(ctx, delivery), refreshGrace)
	defer cancel()
	// As kubectl does, this tries both ways in which OAuth lets a client name itself.
	inHeader := client
	if client.Secret != "" {
		inHeader.ID, inHeader.Secret, client.SecretInForm = url.QueryEscape(client.ID), url.QueryEscape(client.Secret), true
	}
	grant := url.Values{"grant_type": {"refresh_token"}, "refresh_token": {u.config[refreshTokenKey]}}
	tokens, err := inHeader.Tokens(ctx, endpoint, grant)
	if client.SecretInForm && oidc.IsRefusal(err) && transport.Field(err, "error") != "invalid_grant" {
		tokens, err = client.Tokens(ctx, endpoint, grant)
	}
	if oidc.IsRefusal(err) {
		return nil, fmt.Errorf("%w; sign in again", err)
	} else if err != nil {
		return nil, err
	}
	issued := map[string]string{idTokenKey: tokens.Text("id_token"), refreshTokenKey: tokens.Text("refresh_token")}
	if issued[idTokenKey] == "" {
		err = errors.New("the identity provider's answer has no id_token; sign in again, with the scope openid")
	}
	maps.DeleteFunc(issued, func(key, token string) bool { return cmp.Or(token, u.config[key]) == u.config[key] })
	u.adopt(issued)
	return issued, err
}

func (u *oidcUser) providerClient(ctx context.Context) (oidc.Client, error) {
	authority, err := base64.StdEncoding.DecodeString(u.config[authorityDataKey])
	if err != nil {
		return oidc.Client{}, fmt.Errorf("%s is not base64", authorityDataKey)
	}
	if err := files.CheckSize(ctx, u.config[authorityKey]); err != nil {
		return oidc.Client{}, err
	}
	config := &rest.Config{TLSClientConfig: rest.TLSClientConfig{CAFile: u.config[authorityKey], CAData: authority}}
	// client-go's read of the file cannot be cancelled.
	trusting, err := parallel.Await(ctx, func() (http.RoundTripper, error) { return rest.TransportFor(config) })
	if err != nil {
		return oidc.Client{}, fmt.Errorf("%s: %w", authorityKey, err)
	}
	return oidc.Client{
		HTTP: transport.NewClient(trusting, u.timeout), Secrets: u.env.Secrets, ID: u.config["client-id"], Secret: u.config["client-secret"],
	}, nil
}

// withIDToken adds the user's token to each request, since a task may outlast one.
type withIDToken struct {
	user *oidcUser
	next http.RoundTripper
}

func (w withIDToken) RoundTrip(request *http.Request) (*http.Response, error) {
	token, err := w.user.idToken(request.Context())
	if err != nil {
		return nil, err
	}
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return w.next.RoundTrip(request)
}
