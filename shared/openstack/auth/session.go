package auth

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/openstack/auth/tokencache"
)

// Session is one task's use of a login. It is safe for concurrent use.
type Session struct {
	login *login
	env   *runenv.Env
}

// loginKey is equal for tasks that name the same cloud with the same settings.
type loginKey struct{ origin, settings string }

func newSession(ctx context.Context, env *runenv.Env, cloud cloud) (*Session, error) {
	key := loginKey{cloud.origin, fmt.Sprintf("%q", cloud.settings)}
	shared, err := runenv.Share(ctx, env, key, func() (*login, error) { return newLogin(ctx, env, cloud) })
	if err != nil {
		return nil, err
	}
	shared.warnOfAnotherProject(env)
	s := &Session{shared, env}
	if first := shared.current(); first.cached {
		env.DeferCheck(func(ctx context.Context) error { return s.revalidate(ctx, first) })
	}
	return s, nil
}

// revalidate reports a conflict if the project's name now belongs to another project than the one in the
// cached token with which the task began. Any task of the process may have found that out.
func (s *Session) revalidate(ctx context.Context, cached *token) error {
	if err := s.login.confirm(ctx, cached); err != nil || s.ProjectID() == cached.Project.ID {
		return err
	}
	return fmt.Errorf("the name %s now belongs to another project than the one in the cached token; %w", cached.Project.Name, transport.ErrConflict)
}

// address finds a service's URL in a token's catalog.
func (s *Session) address(t *token, serviceType string) (string, error) {
	address, err := endpoint(s.env, s.login.cloud.settings, t, serviceType)
	if err != nil {
		return "", fmt.Errorf("finding the %s service of %s: %w", serviceType, s.login.cloud.origin, err)
	}
	return address, nil
}

// HasService tells whether the cloud has a type of service in the task's region.
func (s *Session) HasService(serviceType string) bool {
	_, err := s.address(s.login.current(), serviceType)
	return err == nil
}

// ProjectID is the project that the token is for, or "" if it is for none.
func (s *Session) ProjectID() string { return s.login.current().Project.ID }

// IDCache returns the ids that earlier runs found, or nil if the user has turned caching off.
func (s *Session) IDCache() *tokencache.IDs { return s.login.ids }

// UserName asks Keystone for the name of the token's user.
func (s *Session) UserName(ctx context.Context) (string, error) {
	reply, err := transport.Do(ctx, s.login.client, s.login.credentials.describing(s.login.current().ID))
	if err != nil {
		return "", fmt.Errorf("asking who is signed in: %w", explained(err))
	}
	body, err := reply.Map()
	return body.Map("token").Map("user").Text("name"), err
}

// UsesApplicationCredential tells whether the token was issued for an application credential.
func (s *Session) UsesApplicationCredential() bool {
	return slices.Contains(s.login.current().Methods, "application_credential")
}
