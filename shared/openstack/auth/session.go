package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/auth/tokencache"
)

const (
	// keepFor bounds how long a change of the catalog, or of a project's name, can go unnoticed.
	keepFor = time.Hour
	// freshFor is the age up to which a kept token may write. Heat works on with the token that
	// started an action, and fails if that ends.
	freshFor = time.Minute
)

// Session is a signed-in user. It is safe to use from several goroutines.
type Session struct {
	run         *engine.Run
	cloud       cloud
	credentials credentials
	client      *http.Client
	// cache is nil when tokens are not kept.
	cache *tokencache.Entry

	mutex sync.Mutex
	grant *grant
}

// grant is a token in use.
type grant struct {
	token
	// kept says that an earlier task obtained the token, and aged that it did so a while ago.
	kept, aged bool
	addresses  map[string]string
}

func newSession(ctx context.Context, run *engine.Run, cloud cloud) (*Session, error) {
	s := &Session{run: run, cloud: cloud}
	var err error
	if s.credentials, err = cloud.credentials(); err == nil {
		s.client, err = cloud.client(ctx, &run.Files)
	}
	keepToken, isBool := value.Bool(cmp.Or(cloud.settings["token_cache"], "true"))
	if !isBool {
		err = fmt.Errorf("token_cache: expected true or false, got %q", cloud.settings["token_cache"])
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", cloud.origin, err)
	}
	if keepToken {
		s.cache = tokencache.Open("tokens", cloud.settings)
	}
	if s.resume() {
		return s, nil
	}
	if err := s.signIn(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// resume takes up the token of an earlier task, if there is one.
func (s *Session) resume() bool {
	var kept token
	age, found := s.cache.Load(&kept)
	if !found || age > keepFor || time.Until(kept.ExpiresAt) < freshFor {
		return false
	}
	s.use(&grant{token: kept, kept: true, aged: age > freshFor})
	s.run.Recheck = s.recheck
	return true
}

// recheck asks Keystone about a kept token, since a service goes on accepting one that was revoked,
// or whose project has lost its name to another.
func (s *Session) recheck(ctx context.Context) error {
	used := s.current()
	if !used.kept {
		return nil
	}
	// Not the token's own description, which Keystone caches with the project's old name.
	reply, err := transport.Do(ctx, s.client, transport.Request{
		Method: http.MethodGet, URL: s.credentials.URL + "/projects/" + url.PathEscape(used.Project.ID),
		Header: http.Header{"X-Auth-Token": {used.ID}},
	})
	if now, _ := reply.Map(); err == nil && now.Map("project").Get("name") == used.Project.Name {
		return nil
	}
	if err := s.renew(ctx, used); err != nil || s.ProjectID() == used.Project.ID {
		return err
	}
	return fmt.Errorf("project %s is now another one; %w", used.Project.Name, engine.ErrStale)
}

func (s *Session) use(g *grant) {
	s.run.Secrets.Add(g.ID)
	g.addresses = map[string]string{}
	s.grant = g
}

func (s *Session) signIn(ctx context.Context) error {
	issued, err := issueToken(ctx, s.client, s.credentials)
	if err != nil {
		status := transport.Status(err)
		if status != 0 {
			// A caller must not take Keystone's 404 for that of the thing it asked about.
			err = errors.New(err.Error())
		}
		return fmt.Errorf("signing in %s: %w; %s", s.credentials, err, s.advice(status))
	}
	s.use(&grant{token: issued})
	s.cache.Store(issued)
	return nil
}

func (s *Session) advice(status int) string {
	switch {
	case s.credentials.Method == byToken && (status == http.StatusUnauthorized || status == http.StatusNotFound):
		return "the token may have expired, and Tenon cannot renew it: put a new one, a password or an" +
			" application credential in " + s.cloud.origin
	case status == http.StatusUnauthorized:
		return "check the credentials, the project and their domains in " + s.cloud.origin
	default:
		return "check " + s.cloud.origin
	}
}

func (s *Session) current() *grant {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.grant
}

// renew replaces a grant that did not serve, unless another goroutine already has.
func (s *Session) renew(ctx context.Context, failed *grant) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.grant != failed {
		return nil
	}
	s.cache.Drop()
	return s.signIn(ctx)
}

// address finds a service's URL under a grant.
func (s *Session) address(g *grant, serviceType string) (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if g.addresses[serviceType] == "" {
		address, err := endpoint(s.run, s.cloud.settings, g.token, serviceType)
		if err != nil {
			return "", fmt.Errorf("finding the %s service of %s: %w", serviceType, s.cloud.origin, err)
		}
		g.addresses[serviceType] = address
	}
	return g.addresses[serviceType], nil
}

// ProjectID is the project that the token is for, or "" if it is for none.
func (s *Session) ProjectID() string { return s.current().Project.ID }

// UsesApplicationCredential tells whether the token stems from an application credential.
func (s *Session) UsesApplicationCredential() bool {
	return slices.Contains(s.current().Methods, "application_credential")
}
