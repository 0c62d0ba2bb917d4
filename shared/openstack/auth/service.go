package auth

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"tenon/shared/base/transport"
)

// Service is one API of the cloud.
type Service struct {
	session     *Session
	serviceType string
	rebase      func(address, projectID string) string
}

// Service finds an API by its type in the catalog, such as "orchestration".
func (s *Session) Service(ctx context.Context, serviceType string) (*Service, error) {
	used := s.current()
	_, err := s.address(used, serviceType)
	if err != nil && used.kept {
		if err = s.renew(ctx, used); err == nil {
			_, err = s.address(s.current(), serviceType)
		}
	}
	if err != nil {
		return nil, err
	}
	return &Service{s, serviceType, func(address, _ string) string { return address }}, nil
}

// At returns the service at an address that is derived from the listed one.
func (s *Service) At(rebase func(address, projectID string) string) *Service {
	return &Service{s.session, s.serviceType, rebase}
}

// URL has no trailing slash. It is empty if a later sign-in no longer lists the service.
func (s *Service) URL() string { return s.url(s.session.current()) }

func (s *Service) url(g *grant) string {
	address, err := s.session.address(g, s.serviceType)
	if err != nil {
		return ""
	}
	return s.rebase(address, g.Project.ID)
}

// Do sends a request whose URL is a path below the service's. If the token or the kept catalog may
// be why it fails, it signs in again, once.
func (s *Service) Do(ctx context.Context, r transport.Request) (transport.Reply, error) {
	used := s.session.current()
	if used.aged && transport.MayWrite(ctx) {
		if err := s.session.renew(ctx, used); err != nil {
			return transport.Reply{}, err
		}
		used = s.session.current()
	}
	reply, err := s.send(ctx, r, used)
	refused := transport.Status(err) == http.StatusUnauthorized || used.kept && transport.Status(err) == http.StatusForbidden
	if misled := used.kept && mayHaveMoved(err); !refused && !misled {
		return reply, err
	}
	if renewal := s.session.renew(ctx, used); renewal != nil {
		return reply, fmt.Errorf("%w; then, %w", err, renewal)
	}
	if next := s.session.current(); refused || s.url(next) != s.url(used) {
		return s.send(ctx, r, next)
	}
	return reply, err
}

// mayHaveMoved tells whether a request failed with no sign that a service is at the address.
func mayHaveMoved(err error) bool {
	if refusal, answered := errors.AsType[*transport.Refusal](err); answered && gjson.ValidBytes(refusal.Body) {
		return false
	}
	return err != nil && !errors.Is(err, transport.ErrUnsure)
}

func (s *Service) send(ctx context.Context, r transport.Request, g *grant) (transport.Reply, error) {
	address, err := s.session.address(g, s.serviceType)
	if err != nil {
		return transport.Reply{}, err
	}
	header := http.Header{"X-Auth-Token": {g.ID}}
	maps.Copy(header, r.Header)
	r.URL, r.Header = s.rebase(address, g.Project.ID)+"/"+strings.TrimPrefix(r.URL, "/"), header
	reply, err := transport.Do(ctx, s.session.client, r)
	return reply, explained(err)
}
