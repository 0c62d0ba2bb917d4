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
	*Session
	serviceType string
	rebase      func(address, projectID string) string
}

// Service finds an API by its type in the catalog, such as "orchestration". If a cached catalog
// lacks it, Service signs in again.
func (s *Session) Service(ctx context.Context, serviceType string) (*Service, error) {
	used := s.login.current()
	_, err := s.address(used, serviceType)
	if err != nil && used.cached {
		if err = s.login.renew(ctx, used); err == nil {
			_, err = s.address(s.login.current(), serviceType)
		}
	}
	if err != nil {
		return nil, err
	}
	return &Service{s, serviceType, func(address, _ string) string { return address }}, nil
}

// At returns the service at an address that is derived from the one in the catalog.
func (s *Service) At(rebase func(address, projectID string) string) *Service {
	return &Service{s.Session, s.serviceType, rebase}
}

// URL has no trailing slash. It is empty if a later sign-in no longer lists the service.
func (s *Service) URL() string { return s.url(s.login.current()) }

func (s *Service) url(t *token) string {
	address, err := s.address(t, s.serviceType)
	if err != nil {
		return ""
	}
	return s.rebase(address, t.Project.ID)
}

// Do sends a request whose URL is a path below the service's. If the token or a cached catalog may
// be why it fails, Do signs in again, once.
func (s *Service) Do(ctx context.Context, r transport.Request) (transport.Reply, error) {
	used := s.login.current()
	if r.Method != http.MethodGet && transport.MayWrite(ctx) && s.login.isTooOldToWrite(used) {
		if err := s.login.renew(ctx, used); err != nil {
			return transport.Reply{}, err
		}
		used = s.login.current()
	}
	reply, err := s.send(ctx, r, used)
	tokenRefused := transport.Status(err) == http.StatusUnauthorized || used.cached && transport.Status(err) == http.StatusForbidden
	catalogMayBeStale := used.cached && ctx.Err() == nil && mayHaveMoved(err)
	if !tokenRefused && !catalogMayBeStale {
		return reply, err
	}
	if renewal := s.login.renew(ctx, used); renewal != nil {
		return reply, fmt.Errorf("%w; then, %w", err, renewal)
	}
	if renewed := s.login.current(); tokenRefused || s.url(renewed) != s.url(used) {
		return s.send(ctx, r, renewed)
	}
	return reply, err
}

// mayHaveMoved tells whether a request failed with no sign that a service is at the address.
func mayHaveMoved(err error) bool {
	if refusal, answered := errors.AsType[*transport.Refusal](err); answered && gjson.ValidBytes(refusal.Body) {
		return false
	}
	return err != nil && !errors.Is(err, transport.ErrUnconfirmed)
}

func (s *Service) send(ctx context.Context, r transport.Request, t *token) (transport.Reply, error) {
	address, err := s.address(t, s.serviceType)
	if err != nil {
		return transport.Reply{}, err
	}
	header := http.Header{"X-Auth-Token": {t.ID}}
	maps.Copy(header, r.Header)
	r.URL, r.Header = s.rebase(address, t.Project.ID)+"/"+strings.TrimPrefix(r.URL, "/"), header
	reply, err := transport.Do(ctx, s.login.client, r)
	createsStack := s.serviceType == "orchestration" && r.Method == http.MethodPost && strings.HasSuffix(r.URL, "/stacks")
	if createsStack && s.login.credentials.Scope.TrustID != "" && transport.Status(err) == http.StatusForbidden {
		return reply, fmt.Errorf("%w; to create a stack, the trust needs allow_redelegation and each implied role, such as reader", explained(err))
	}
	return reply, explained(err)
}
