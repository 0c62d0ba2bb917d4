package auth

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/files"
	"tenon/shared/base/runenv"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// client makes the one HTTP client for Keystone and every other service.
func (c cloud) client(ctx context.Context, env *runenv.Env) (*http.Client, error) {
	timeout, err := time.ParseDuration(cmp.Or(c.settings["api_timeout"], "0") + "s")
	if err != nil || timeout < 0 {
		return nil, fmt.Errorf("api_timeout: expected a number of seconds, got %q", c.settings["api_timeout"])
	}
	config := new(tls.Config)
	if err := errors.Join(c.loadAuthorities(ctx, env.Files, config), c.loadClientCertificate(ctx, env.Files, config)); err != nil {
		return nil, err
	}
	if config.RootCAs == nil && !config.InsecureSkipVerify {
		config.RootCAs = withRequestsBundle(ctx, env)
	}
	if config.RootCAs == nil && !config.InsecureSkipVerify && strings.HasPrefix(c.settings["auth_url"], "https:") {
		// Go would read the system's authorities during the first handshake. This reads them while the connection opens.
		go func() { _, _ = x509.SystemCertPool() }()
	}
	return transport.NewClient(transport.WithTLS(config), timeout), nil
}

// loadAuthorities decides which servers' certificates to trust.
func (c cloud) loadAuthorities(ctx context.Context, reader *files.Reader, config *tls.Config) error {
	insecure, ok := value.Bool(cmp.Or(c.settings["insecure"], "false"))
	if !ok {
		return fmt.Errorf("insecure: expected true or false, got %q", c.settings["insecure"])
	}
	key := "cacert"
	verify, isBool := value.Bool(cmp.Or(c.settings["verify"], "true"))
	if !isBool && !c.hasAny("cacert") {
		key = "verify" // As in Python's requests, verify may be the path of the authorities' file.
	}
	config.InsecureSkipVerify = insecure || isBool && !verify
	if config.InsecureSkipVerify || !c.hasAny(key) {
		return nil
	}
	authorities, err := c.readPEM(ctx, reader, key)
	if err != nil {
		return err
	}
	config.RootCAs = x509.NewCertPool()
	if !config.RootCAs.AppendCertsFromPEM(authorities) {
		return fmt.Errorf("%s: %s holds no certificate in PEM form", key, files.WithoutCredentials(c.settings[key]))
	}
	return nil
}

// loadClientCertificate does nothing if the settings name none.
func (c cloud) loadClientCertificate(ctx context.Context, reader *files.Reader, config *tls.Config) error {
	if !c.hasAny("cert") {
		return nil
	}
	certificate, err := c.readPEM(ctx, reader, "cert")
	key := certificate
	if err == nil && c.hasAny("key") {
		key, err = c.readPEM(ctx, reader, "key")
	}
	if err != nil {
		return err
	}
	pair, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		return fmt.Errorf("cert %s and its key: %w", files.WithoutCredentials(c.settings["cert"]), err)
	}
	config.Certificates = []tls.Certificate{pair}
	return nil
}

func (c cloud) readPEM(ctx context.Context, reader *files.Reader, key string) ([]byte, error) {
	if strings.Contains(c.settings[key], "-----BEGIN") {
		return nil, fmt.Errorf("%s: expected a file's path, got PEM text; put the text in a file, and give that file's path", key)
	}
	if !slices.Contains(c.pathsOfOptions, c.settings[key]) {
		reader = reader.OnHost()
	}
	_, data, err := reader.Open(ctx, c.settings[key])
	if err == nil {
		data, err = value.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return data, nil
}
