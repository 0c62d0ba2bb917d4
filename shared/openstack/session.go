package openstack

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"tenon/shared/reconcile"
	"tenon/shared/wire"
)

// Session is a signed-in user. It is safe to use from several goroutines.
type Session struct {
	run         *reconcile.Run
	cloud       cloud
	credentials credentials
	client      *http.Client

	mutex sync.Mutex
	token token
}

func newSession(ctx context.Context, run *reconcile.Run, cloud cloud) (*Session, error) {
	s := &Session{run: run, cloud: cloud}
	var err error
	if s.credentials, err = cloud.credentials(); err == nil {
		s.client, err = cloud.client(ctx, &run.Files)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", cloud.origin, err)
	}
	if err := s.signIn(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Session) signIn(ctx context.Context) error {
	issued, err := issueToken(ctx, s.client, s.credentials)
	if err != nil {
		status := wire.Status(err)
		if status != 0 {
			// A caller must not take Keystone's 404 for that of the thing it asked about.
			err = errors.New(err.Error())
		}
		return fmt.Errorf("signing in %s: %w; %s", s.credentials, err, s.advice(status))
	}
	s.run.Secrets.Add(issued.ID)
	s.token = issued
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

func (s *Session) current() token {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.token
}

// renew replaces a token that a service refused, unless another goroutine already has.
func (s *Session) renew(ctx context.Context, refused string) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.token.ID != refused {
		return nil
	}
	return s.signIn(ctx)
}

// ProjectID is the project that the token is for, or "" if it is for none.
func (s *Session) ProjectID() string { return s.current().Project.ID }

// UsesApplicationCredential tells whether the token stems from an application credential.
func (s *Session) UsesApplicationCredential() bool {
	return slices.Contains(s.current().Methods, "application_credential")
}

// Service is one API of the cloud.
type Service struct {
	// URL has no trailing slash.
	URL     string
	session *Session
}

// Service finds an API by its type in the catalog, such as "orchestration".
func (s *Session) Service(serviceType string) (*Service, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	address, err := endpoint(s.run, s.cloud.settings, s.token, serviceType)
	if err != nil {
		return nil, fmt.Errorf("finding the %s service of %s: %w", serviceType, s.cloud.origin, err)
	}
	return &Service{URL: address, session: s}, nil
}

// Do sends a request whose URL is a path below the service's. If the token is refused, it signs in
// again, once.
func (s *Service) Do(ctx context.Context, r wire.Request) (wire.Reply, error) {
	used := s.session.current().ID
	reply, err := s.send(ctx, r, used)
	if wire.Status(err) != http.StatusUnauthorized {
		return reply, err
	}
	if renewal := s.session.renew(ctx, used); renewal != nil {
		return reply, fmt.Errorf("%w; then, %w", err, renewal)
	}
	return s.send(ctx, r, s.session.current().ID)
}

func (s *Service) send(ctx context.Context, r wire.Request, tokenID string) (wire.Reply, error) {
	header := http.Header{"X-Auth-Token": {tokenID}}
	maps.Copy(header, r.Header)
	r.URL, r.Header = s.URL+"/"+strings.TrimPrefix(r.URL, "/"), header
	reply, err := wire.Do(ctx, s.session.client, r)
	return reply, explained(err)
}
