// Package auth finds a user's credentials, signs in to Keystone and calls the services in its
// catalog.
package auth

import (
	"context"
	"fmt"

	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// Connection is the options that every OpenStack task shares.
type Connection struct {
	cloud any
	auth  *value.Map

	authType, region, endpointType string
	verify                         *bool
	caCert, clientCert, clientKey  string
	timeout                        float64
	tokenCache                     *bool
	logPath, logLevel              string
}

// Options declares the ways to name a cloud.
func (c *Connection) Options() option.Set {
	return option.Set{
		{Name: "cloud", Into: &c.cloud, Help: "The name of a cloud in clouds.yaml, or a whole cloud as a mapping."},
		{
			Name: "auth", Into: &c.auth,
			Help: "Credentials, as under `auth` in clouds.yaml. Passwords, tokens and secrets in it are masked.",
		},
		{
			Name: "auth_type", Into: &c.authType,
			Help: "`password`, `token`, `v3applicationcredential`, `v3oidcpassword`, `v3oidcclientcredentials` or `v3oidcaccesstoken`. " +
				"By default, whichever of the first three the credentials suit.",
		},
		{Name: "region_name", Into: &c.region, Help: "The region to use."},
		{
			Name: "interface", Into: &c.endpointType, Aliases: []string{"endpoint_type"}, Choices: interfaces,
			Help: "Which of a service's endpoints to use. By default the cloud's own setting, or else `public`.",
		},
		{
			Name: "validate_certs", Into: &c.verify, Aliases: []string{"verify"},
			Help: "Whether to check the servers' certificates. By default the cloud's own setting, or else true.",
		},
		{Name: "ca_cert", Into: &c.caCert, Aliases: []string{"cacert"}, Help: "A PEM file of the authorities to trust."},
		{Name: "client_cert", Into: &c.clientCert, Aliases: []string{"cert"}, Help: "A PEM file with the client's certificate."},
		{
			Name: "client_key", Into: &c.clientKey, Aliases: []string{"key"},
			Help: "A PEM file with the client's key, unless `client_cert` holds it.",
		},
		{Name: "api_timeout", Into: &c.timeout, Help: "Seconds to wait for the answer to one request."},
		{
			Name: "token_cache", Into: &c.tokenCache,
			Help: "Keep the token and the catalog for later tasks, encrypted, in a private folder of the user's. " +
				"Stacks' ids are kept there too. By default the cloud's own setting, or else true.",
		},
		{Name: "sdk_log_path", Into: &c.logPath, Help: "Ignored, with a warning: Tenon does not use openstacksdk."},
		{
			Name: "sdk_log_level", Into: &c.logLevel, Choices: []string{"INFO", "DEBUG"},
			Help: "Ignored, with a warning: Tenon does not use openstacksdk.",
		},
	}.ForEveryState()
}

// Connect signs in, or joins another task's sign-in, and finds a service by its type in the catalog.
func (c *Connection) Connect(ctx context.Context, env *runenv.Env, serviceType string) (*Service, error) {
	if c.logPath != "" || c.logLevel != "" {
		env.Warn("sdk_log_path and sdk_log_level are ignored: Tenon does not use openstacksdk.")
	}
	ofOptions := []string{c.caCert, c.clientCert, c.clientKey}
	if env.OnlyReadsFiles {
		for _, path := range ofOptions {
			_, _, _ = env.Files.Open(ctx, path) // The run that connects reports any error.
		}
		return nil, runenv.ErrOnlyFiles
	}
	cloud, err := c.resolve(ctx, env, serviceType)
	if err != nil {
		return nil, fmt.Errorf("finding OpenStack credentials: %w", err)
	}
	cloud.pathsOfOptions = ofOptions
	session, err := newSession(ctx, env, cloud)
	if err != nil {
		return nil, err
	}
	return session.Service(ctx, serviceType)
}

// overrides is the options that adjust whichever cloud is chosen, under clouds.yaml's names.
func (c *Connection) overrides() *value.Map {
	options := value.MapOf(
		"auth", c.auth, "auth_type", c.authType, "region_name", c.region, "interface", c.endpointType,
		"cacert", c.caCert, "cert", c.clientCert, "key", c.clientKey,
	)
	if c.verify != nil {
		options.Update(value.MapOf("verify", *c.verify, "insecure", false))
	}
	if c.tokenCache != nil {
		options.Set("token_cache", *c.tokenCache)
	}
	if c.timeout > 0 {
		options.Set("api_timeout", value.Float(c.timeout))
	}
	return options
}
