package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"

	"tenon/shared/base/mask"
	"tenon/shared/base/oidc"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/openstack/auth/tokencache"
)

const (
	// maxCacheAge bounds how long a change of the catalog, or of a project's name, can go unnoticed.
	maxCacheAge = time.Hour
	// maxAgeToWrite is the age up to which a token may write. Heat keeps using the token that started
	// an action, and the action fails if that token expires.
	maxAgeToWrite = time.Minute
)

// login is a signed-in user, whom all tasks with the same settings share.
type login struct {
	cloud       cloud
	credentials credentials
	client      *http.Client
	secrets     *mask.Secrets
	// cache and ids are nil when the user has turned caching off.
	cache        *tokencache.Entry
	ids          *tokencache.IDs
	confirmation parallel.Once[struct{}]

	mutex sync.Mutex
	token *token
	// refusal is the answer to wrong credentials. Trying them again could lock the user out.
	refusal error
}

func newLogin(ctx context.Context, env *runenv.Env, cloud cloud) (*login, error) {
	l := &login{cloud: cloud, secrets: env.Secrets}
	var err error
	if l.credentials, err = cloud.credentials(); err == nil {
		l.client, err = cloud.client(ctx, env)
	}
	useCache, isBool := value.Bool(cmp.Or(cloud.settings["token_cache"], "true"))
	if !isBool {
		err = fmt.Errorf("token_cache: expected true or false, got %q", cloud.settings["token_cache"])
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", cloud.origin, err)
	}
	if useCache {
		l.cache, l.ids = tokencache.Open("tokens", cloud.settings), tokencache.NewIDs()
	}
	if l.useCachedToken() {
		return l, nil
	}
	return l, l.signIn(ctx)
}

// useCachedToken tells whether an earlier run left a token that is still good.
func (l *login) useCachedToken() bool {
	t := &token{cached: true}
	age, found := l.cache.Load(t)
	if !found || age > maxCacheAge || time.Until(t.ExpiresAt) < maxAgeToWrite {
		return false
	}
	t.obtainedAt = time.Now().Add(-age)
	l.secrets.Add(t.ID)
	l.token = t
	return true
}

// confirm asks Keystone, once, about the cached token, and signs in again if it is outdated. Other
// services go on accepting a token that was revoked, or whose project was renamed and replaced by another.
func (l *login) confirm(ctx context.Context, cached *token) error {
	_, err := l.confirmation.Get(ctx, func() (struct{}, error) {
		if l.current() != cached || l.projectStillHasItsName(ctx, cached) {
			return struct{}{}, nil
		}
		return struct{}{}, l.renew(ctx, cached)
	})
	return err
}

// projectStillHasItsName reads the project, because Keystone caches a token's own description with
// the project's old name.
func (l *login) projectStillHasItsName(ctx context.Context, t *token) bool {
	reply, err := transport.Do(ctx, l.client, transport.Request{
		Method: http.MethodGet, URL: l.credentials.URL + "/projects/" + url.PathEscape(t.Project.ID),
		Header: http.Header{"X-Auth-Token": {t.ID}},
	})
	var body struct{ Project *tokens.Project }
	return err == nil && value.CheckJSON(reply.Body) == nil && json.Unmarshal(reply.Body, &body) == nil &&
		body.Project != nil && body.Project.Name == t.Project.Name
}

func (l *login) signIn(ctx context.Context) error {
	issued, err := l.issueToken(ctx)
	if err != nil {
		status := transport.Status(err)
		if isFederated(l.credentials.Method) && oidc.IsRefusal(err) {
			status = http.StatusUnauthorized // A provider may refuse a password with status 400.
		}
		if status != 0 {
			// A caller must not mistake Keystone's 404 for one about the object that it asked for.
			err = errors.New(err.Error())
		}
		err = fmt.Errorf("signing in %s: %w; %s", l.credentials, err, l.advice(status))
		if status == http.StatusUnauthorized {
			l.refusal = err
		}
		return err
	}
	issued.obtainedAt = time.Now()
	l.token = &issued
	l.cache.Store(issued)
	return nil
}

func (l *login) advice(status int) string {
	switch {
	case l.credentials.Method == byToken && (status == http.StatusUnauthorized || status == http.StatusNotFound):
		return "the token may have expired, and Tenon cannot renew it: put a new one, a password or an" +
			" application credential in " + l.cloud.origin
	case l.credentials.Method == byAccessToken && status == http.StatusUnauthorized:
		return "the access token may have expired, and Tenon cannot renew it: check it and the project in " + l.cloud.origin
	case status == http.StatusUnauthorized:
		return "check the credentials, the project and their domains in " + l.cloud.origin
	default:
		return "check " + l.cloud.origin
	}
}

// isTooOldToWrite tells whether to sign in again before a write. An access token often expires long before
// the Keystone token that it was traded for, so a run trades it only once.
func (l *login) isTooOldToWrite(t *token) bool {
	return time.Since(t.obtainedAt) > maxAgeToWrite && (t.cached || l.credentials.Method != byAccessToken)
}

func (l *login) current() *token {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.token
}

// renew replaces a token that failed, unless another goroutine already has.
func (l *login) renew(ctx context.Context, failed *token) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.token != failed || l.refusal != nil {
		return l.refusal
	}
	l.cache.Drop()
	return l.signIn(ctx)
}
